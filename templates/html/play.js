// Bringing a card to life: its form, its button, and the dice in its cells.
/** @import { Dice, Machine, Procedure, Table, Value } from "../js/model.js" */
/** @import { Question } from "./form.js" */
/** @import { Mark } from "./story.js" */
/** @import { Job, Result } from "./tray.js" */
import { consult, expandFound, run } from "../js/ask.js";
import { expand, roll } from "../js/machine.js";
import { decode, has } from "../js/values.js";
import { all, cards, make, one, rules, words } from "./dom.js";
import { fillForm } from "./form.js";
import { outputFields, rowFields, say, sayCell, sayFields, signed } from "./story.js";
import { amend, start } from "./tray.js";

const items = new Map([...rules.tables, ...rules.procedures.filter(procedure => !procedure.within)].map(item => [item.id, item]));

/** @type {Map<Element, () => void>} What the button of each card does. */
export const actions = new Map();

/** @type {(card: Element) => HTMLTableRowElement[]} */
const rowsOf = card => /** @type {HTMLTableRowElement[]} */ (all(":scope > .grid tbody tr:not(.heading)", card));

/** @type {(tr: HTMLElement, at: number) => number} */
const rowNumber = (tr, at) => Number(tr.dataset.row ?? at);

/** @type {(table: Table) => number} */
const keysDown = table => table.axes.length - (table.matrix ? 1 : 0);

/** @type {(card: Element, mark: Mark) => Element[]} */
const cellsAt = (card, [table, row, column]) => {
  const keys = keysDown(table), rows = rowsOf(card).filter((tr, at) => row < 0 || rowNumber(tr, at) === row);
  if (column < 0) return rows.flatMap(tr => [...tr.cells]);
  const head = all(":scope > .grid thead tr:last-child > *", card)[keys + column];
  return [...rows.map(tr => tr.cells[keys + column]), ...row < 0 ? [] : rows.flatMap(tr => [...tr.cells].slice(0, keys)), head].filter(Boolean);
};

/**
 * Lights what a roll found, and leaves only an outline on what earlier ones did. It returns the first cell on the given card.
 * @type {(marks: Mark[], own?: Element) => Element | undefined}
 */
const light = (marks, own) => {
  all(".lit").forEach(cell => cell.classList.replace("lit", "was"));
  let first;
  for (const card of cards) {
    const here = marks.filter(([table]) => table.id === card.dataset.item), cells = here.flatMap(mark => cellsAt(card, mark));
    if (here.length) all(".was", card).forEach(cell => cell.classList.remove("was"));
    cells.forEach(cell => cell.classList.add("lit"));
    if (card === own) first = cells[0];
  }
  return first;
};

/** @type {(table: Table, level: number) => boolean} */
const isRolled = (table, level) => "dice" in table.axes[level];

/** @type {(table: Table) => Question[]} */
const questionsOf = table => {
  const given = table.axes.filter((_, level) => !isRolled(table, level)), rolled = table.axes.length - given.length, last = given.at(-1);
  /** @type {(id: string) => Question} */
  const extra = id => ({ id: `:${id}`, label: words[id], type: { kind: "int" }, optional: true });
  return [
    // Without its other key, a matrix is still rolled, and read by eye.
    ...given.map(({ label, unit, type }, i) => ({ id: `${i}`, label, unit, type, optional: rolled === 1 && table.matrix && !table.index })),
    ...rolled && (last?.thresholds || last?.numbers) ? [extra("shift")] : [],
    ...rolled === 1 ? [extra("modifier")] : [],
  ];
};

/** @type {(m: Machine, marks: Mark[], table: Table, answers: Record<string, unknown>) => Result} */
const playTable = (m, marks, table, { ":modifier": modifier, ":shift": shift, ...answers }) => {
  const keys = Object.values(answers), rolls = keys.length < table.axes.length;
  /** @type {(totals: Value[]) => string} */
  const sum = totals => modifier ? `${signed(Object(totals[0]) - Object(modifier))} ${Number(modifier) < 0 ? "−" : "+"} ${`${modifier}`.replace("-", "")} = ${signed(totals[0])}` : totals.map(signed).join(", ");
  // The first roll is the result itself, so the story starts with its dice and goes on with those after it.
  const witness = m.witness, quiet = /** @type {Machine} */ ({ ...m, witness: { ...witness, found: (_, found) => totals = found } });
  /** @type {Value[]} */
  let totals = [];
  if (keys.includes(undefined)) {
    const isDown = isRolled(table, 0), { row } = consult(quiet, { ...table, matrix: false, axes: [table.axes[isDown ? 0 : 1]] }, [], { modifier });
    marks.push(isDown ? [table, row, -1] : [table, -1, row]);
    return { total: sum(totals), fields: [] };
  }
  const found = consult(quiet, table, keys, rolls ? { modifier, shift } : undefined), { row, column } = found;
  marks.push([table, row, column]);
  const cells = expandFound(m, table, found);
  return { total: rolls ? sum(totals) : "", fields: table.matrix ? [["", sayCell(table, row, column, cells[0])]] : rowFields(table, row, cells) };
};

/**
 * Finishes the rolls in a procedure's outputs, as --expand does. A row that had any becomes its words.
 * @type {(m: Machine, procedure: Procedure, values: Value[]) => Value[]}
 */
const finished = (m, { outputs, steps }, values) => values.map((value, i) => {
  const { type } = steps[outputs[i]];
  if (type.kind === "record") return finished(m, rules.procedures[type.of], /** @type {Value[]} */ (value));
  if (type.kind !== "row" || !has(value, "row")) return expand(m, value);
  const table = rules.tables[type.of], cells = table.rows[value.row].map(cell => decode(rules, cell));
  return cells.some(cell => has(cell, "parts")) ? sayFields(rowFields(table, value.row, cells.map(cell => expand(m, cell)))) : value;
});

/** @type {(card: HTMLElement, form: HTMLFormElement, item: Table | Procedure) => void} */
const wireForm = (card, form, item) => {
  const isTable = "axes" in item, questions = isTable ? questionsOf(item) : item.inputs, looksUp = form.hidden;
  const read = questions.length ? fillForm(form, questions, `form ${item.id}`) : () => ({});
  /** @type {() => Job} */
  const job = () => {
    const answers = read(), keys = isTable ? all("[name]:not([name^=':'])", form).map(control => {
      const { type, value, checked } = /** @type {HTMLInputElement} */ (control);
      return type === "checkbox" ? say(checked, { kind: "bool" }) : one(":checked", control)?.textContent ?? value;
    }).filter(Boolean).join(", ") : "";
    return {
      card, again, title: item.title + (keys && ` (${keys})`), light: marks => light(marks, isTable ? card : undefined) ?? one(".fields, header", form.firstChild ? form : card),
      run: (m, marks) => isTable ? playTable(m, marks, item, answers) : { fields: outputFields(item, finished(m, item, run(m, item, answers))) },
    };
  };
  const again = () => {
    if (form.hidden) {
      form.hidden = false;
      one("[name]", form).focus();
    } else if (form.reportValidity()) start(job());
  };
  actions.set(card, again);
  form.onsubmit = event => {
    event.preventDefault();
    again();
  };
  form.oninput = event => {
    const isModifier = Object(event.target).name.startsWith(":");
    if ((looksUp || isModifier) && form.checkValidity() && !amend(job()) && looksUp) start(job());
  };
};

/** @type {(card: HTMLElement, table: Table) => void} */
const wireCells = (card, table) => rowsOf(card).forEach((tr, at) => table.rows[rowNumber(tr, at)].forEach((literal, column) => {
  const cell = tr.cells[keysDown(table) + column], value = decode(rules, literal), listed = Array.isArray(value) ? value : [value];
  /** @type {(within: HTMLElement, work: (m: Machine) => string) => void} */
  const wire = (within, work) => {
    const title = within.textContent, link = one("a[href^='#']", within);
    /** @type {Job} */
    const job = {
      card, title: `${table.title}: ${title}`, again: () => start(job), run: m => ({ fields: [["", work(m) || "—"]] }),
      light: marks => light(marks, link && document.getElementById(decodeURIComponent(Object(link).hash.slice(1))) || undefined),
    };
    // A link is followed first, so that Back leads to where it was tapped.
    if (link) link.addEventListener("click", () => setTimeout(job.again));
    else within.replaceChildren(make("button", { className: "dice", onclick: job.again, ariaLabel: `${words.roll}: ${title}` }, ...within.childNodes));
  };
  if (has(value, "parts")) {
    const parts = value.parts.filter(part => typeof part !== "string"), spans = all(".braces", cell);
    if (spans.length === parts.length) spans.forEach((span, i) => wire(span, m => `${expand(m, { text: "", parts: [parts[i]] })}`));
  } else if (has(listed[0] ?? null, "expr")) {
    wire(cell, m => listed.map(dice => signed(roll(m, /** @type {Dice} */ (dice)))).join(", "));
  }
}));

/** @type {(card: HTMLElement) => void} */
export const wireCard = card => {
  const item = items.get(card.dataset.item ?? ""), form = card.querySelector("form");
  if (item && form) wireForm(card, form, item);
  if (item && "axes" in item) wireCells(card, item);
};
