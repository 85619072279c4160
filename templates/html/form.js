// The form that asks for a procedure's inputs, or a table's keys.
/** @import { Input, Literal, Type } from "../js/model.js" */
import { decode, itemType, plain } from "../js/values.js";
import { all, make, plainly, recall, remember, rules, words } from "./dom.js";

/**
 * An input that may be left blank is optional, and is then not given. The ids of a modifier and a shift start with a colon.
 * @typedef {Input & { optional?: boolean }} Question
 * @typedef {{ element: HTMLElement, folds: boolean }} Field
 */

/** @type {(literal: Literal | undefined, type: Type) => string} */
const typed = (literal, type) => literal === undefined ? "" : Object(literal).says ?? plain(rules, decode(rules, literal), type);

/**
 * Respells a decimal, or a chance such as "1-in-6", that is in the sheet's language.
 * @type {(text: string) => string}
 */
const asFraction = text => {
  const [first, second] = text.match(/\d+/g) ?? [], tight = (/** @type {string} */ some) => some.replace(/[-\s]/g, "");
  const chance = [[first, second], [second, first]].find(([n, of]) => tight(words.one_in).replace("{n}", `${n}`).replace("{of}", `${of}`) === tight(text));
  return chance && !text.startsWith("-") ? chance.join("/") : text.replace(words.decimal, ".");
};

/**
 * Turns what was typed into what the runtime reads.
 * @type {(text: string, type: Type) => unknown}
 */
const understood = (text, type) => {
  if (type.kind === "text") return text;
  text = plainly(text).trim();
  if (type.kind === "list") return text.split(words.decimal === "," && type.item.kind !== "int" ? /[;\s]+/ : /[,;\s]+/).filter(Boolean).map(item => understood(item, type.item));
  if (type.kind === "dice") return text.toLowerCase().replaceAll(words.die.toLowerCase(), "d").replaceAll("×", "*");
  if (type.kind === "bool") return { true: true, false: false }[text] ?? text;
  return /^[-+]?\d+$/.test(text) ? BigInt(text) : asFraction(text);
};

/** @type {(input: HTMLInputElement, by: number) => void} */
export const nudge = (input, by) => {
  input.stepUp(by);
  input.dispatchEvent(new Event("input", { bubbles: true }));
};

/** @type {(name: string, label: string, defaultChecked: boolean) => [HTMLElement, HTMLInputElement]} */
const checkbox = (name, label, defaultChecked) => {
  const box = make("input", { type: "checkbox", name, defaultChecked });
  return [make("label", { className: "check" }, box, label), box];
};

/**
 * Adds the fields of a question to a list, one for each part of a record, and returns a function that reads the answer.
 * @type {(fields: Field[], question: Question, name: string, label: string, usual: Literal | undefined) => () => unknown}
 */
const addFields = (fields, { type, unit, min, max, optional }, name, label, usual) => {
  const item = itemType(type), folds = usual !== undefined, required = !optional && type.kind !== "list" && !(type.kind === "text" && folds);
  if (unit) label += ` (${unit})`;
  if (type.kind === "record") {
    return addAll(fields, rules.procedures[type.of].inputs, `${name}.`, `${label}: `, /** @type {Literal[] | undefined} */ (usual));
  }
  if (type.kind === "bool") {
    const [element, box] = checkbox(name, label, usual === true);
    fields.push({ element, folds });
    return () => box.checked;
  }
  if (item.kind === "enum") {
    const { ids, labels } = rules.enums[item.of];
    if (type.kind === "list") {
      const boxes = ids.map((id, i) => checkbox(`${name}.${id}`, labels[i], Array.isArray(usual) && usual.includes(i)));
      fields.push({ element: make("fieldset", {}, make("legend", {}, label), ...boxes.map(([element]) => element)), folds });
      return () => ids.filter((_, i) => boxes[i][1].checked);
    }
    const select = make("select", { name, required }, ...folds ? [] : [new Option("", "")], ...ids.map((id, i) => new Option(labels[i], id, i === usual, i === usual)));
    fields.push({ element: make("label", {}, make("span", {}, label), select), folds });
    return () => select.value || undefined;
  }
  const input = make("input", { name, required, ariaLabel: label, autocomplete: "off", defaultValue: typed(usual, type) });
  const control = make("span", { className: "stepper" }, input);
  if (type.kind === "int") {
    Object.assign(input, { type: "number", min: typed(min, type), max: typed(max, type), defaultValue: folds ? plain(rules, decode(rules, usual), type) : "" });
    input.placeholder = name.startsWith(":") ? "±0" : input.min && input.max ? `${input.min}…${input.max}` : "";
    /** @type {(sign: string, by: number, what: string) => HTMLElement} */
    const button = (sign, by, what) => make("button", { type: "button", tabIndex: -1, ariaLabel: `${what}: ${label}`, onclick: () => nudge(input, by) }, sign);
    control.replaceChildren(button("−", -1, words.lower), input, button("+", 1, words.raise));
  }
  fields.push({ element: make("div", {}, make("span", { ariaHidden: "true" }, label), control), folds });
  return () => optional && !input.value || folds && input.value === input.defaultValue && !name.includes(".") ? undefined : understood(input.value, type);
};

/** @type {(fields: Field[], questions: Question[], path: string, lead: string, usual?: Literal[]) => () => Record<string, unknown>} */
const addAll = (fields, questions, path, lead, usual) => {
  const readers = questions.map((question, i) => addFields(fields, question, path + question.id, lead + question.label, usual ? usual[i] : question.default));
  return () => Object.fromEntries(questions.map(({ id }, i) => [id, readers[i]()]));
};

/**
 * Fills a form, with the answers that were last given, and returns a function that reads them by id.
 * @type {(form: HTMLFormElement, questions: Question[], key: string) => () => Record<string, unknown>}
 */
export const fillForm = (form, questions, key) => {
  /** @type {Field[]} */
  const fields = [];
  const read = addAll(fields, questions, "", ""), folded = fields.filter(field => field.folds), tally = make("b", {});
  if (folded.length < 2) folded.length = 0; // the fold would take as much room
  const more = make("details", {}, make("summary", {}, words.more, tally),
    make("div", { className: "fields" }, ...folded.map(field => field.element), make("button", { type: "reset" }, words.reset)));
  const shown = fields.filter(field => !folded.includes(field)).sort((a, b) => Number(a.folds) - Number(b.folds));
  // A form of several fields is submitted by Enter only if it has a button for that.
  form.append(make("div", { className: "fields" }, ...shown.map(field => field.element)), ...folded.length ? [more] : [], make("button", { hidden: true }));
  const controls = /** @type {HTMLInputElement[]} */ (all("[name]", form));
  /** @type {(control: HTMLInputElement) => string} */
  const valueOf = control => control.type === "checkbox" ? `${control.checked}` : control.value;
  // Only changes are kept, so that a new default in the rules takes effect.
  const usual = new Map(controls.map(control => [control, valueOf(control)])), saved = new Map(recall(key, /** @type {[string, string][]} */ ([])));
  for (const control of controls) {
    const value = saved.get(control.name);
    if (value !== undefined) Object.assign(control, control.type === "checkbox" ? { checked: value === "true" } : { value });
  }
  const changed = () => {
    const unusual = controls.filter(control => valueOf(control) !== usual.get(control));
    tally.textContent = `${unusual.filter(control => more.contains(control)).length || ""}`;
    return unusual.map(control => [control.name, valueOf(control)]);
  };
  const keep = () => remember(key, changed());
  changed();
  form.addEventListener("input", keep);
  form.addEventListener("reset", () => setTimeout(keep));
  form.addEventListener("invalid", event => more.open ||= more.contains(/** @type {Node} */ (event.target)), true);
  return read;
};
