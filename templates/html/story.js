// Telling a roll as a referee would. It follows the narrator of package play.
/** @import { Die, Procedure, Table, Type, Value, Witness } from "../js/model.js" */
import { compare, decode, has, itemType, plain } from "../js/values.js";
import { rules, word, words } from "./dom.js";

/**
 * @typedef {{ kind: string, text: string, detail?: string, lines: Line[] }} Line
 * @typedef {[table: Table, row: number, column: number]} Mark Either may be -1, for all.
 * @typedef {[label: string, value: string][]} Fields
 */

/** @type {(n: unknown) => string} */
export const signed = n => `${n}`.replace("-", "−");

/** @type {(value: Value, type: Type) => string} */
export const say = (value, type) => {
  if (value === null) return "—";
  if (typeof value === "boolean") return value ? words.yes : words.no;
  if (typeof value === "string") return value;
  if (type.kind === "row" && has(value, "row")) {
    const table = rules.tables[type.of];
    return table.axes.length === 1 && table.axes[0].type.kind === "enum" ? say(value.key, table.axes[0].type) : sayFields(rowFields(table, value.row));
  }
  if (!Array.isArray(value)) return Object(value).says ?? (type.kind === "enum" || has(value, "text") ? plain(rules, value, type) : signed(plain(rules, value, type)));
  if (type.kind === "record") return `(${sayFields(outputFields(rules.procedures[type.of], value))})`;
  return value.map(item => say(item, itemType(type))).join(", ") || words.none;
};

/** @type {(fields: Fields) => string} */
export const sayFields = fields => fields.map(([label, value]) => label ? `${label}: ${value}` : value).join("; ");

/**
 * A cell as its table prints it, or else the text that it was expanded to.
 * @type {(table: Table, row: number, at: number, expanded?: Value) => string}
 */
export const sayCell = ({ matrix, columns, rows }, row, at, expanded) => {
  const { says, type } = columns[matrix ? 0 : at];
  return says?.[matrix ? row * rows[0].length + at : row] ?? say(expanded ?? decode(rules, rows[row][at]), type);
};

/** @type {(table: Table, row: number, expanded?: Value[]) => Fields} */
export const rowFields = (table, row, expanded) =>
  table.columns.map(({ label = "" }, at) => [table.columns[1] ? label : "", sayCell(table, row, at, expanded?.[at])]);

/** @type {(procedure: Procedure, values: Value[]) => Fields} */
export const outputFields = ({ outputs, steps, inputs, isRecord }, values) =>
  outputs.map((step, i) => [(isRecord ? inputs[i] : steps[step]).label ?? "", say(values[i], steps[step].type)]);

/** @type {(die: Die) => string} */
export const dieName = ({ sides, low = 0, faces }) =>
  words.die + (faces ? `[${faces.slice(0, 30)}]` : low === 1 ? sides : low === -1 && sides === 3 ? "F" : `[${low}..${low + sides - 1}]`);

/** Past so many lines, or dice on one line, the rest are left out. */
const mostLines = 1500, mostNumbers = 200;

/** Returns a witness, with the story that it writes and the cells that it has seen rolled. */
export const narrator = () => {
  /** @type {Line} */
  const story = { kind: "", text: "", lines: [] };
  const marks = /** @type {Mark[]} */ ([]), open = [story];
  /** @type {{ worded?: boolean, carried: Map<string, Value> }[]} */
  const scenes = [];
  let count = 0;
  /** @type {(kind: string, text: string, detail?: string) => Line} */
  const add = (kind, text, detail) => {
    const line = { kind, text, detail, lines: [] };
    if (++count < mostLines) open[open.length - 1].lines.push(line);
    else if (story.lines.at(-1)?.text !== "…") story.lines.push({ kind, text: "…", lines: [] });
    return line;
  };
  /** @type {(kind: string, text: string, detail: string) => void} */
  const note = (kind, text, detail) => {
    const last = open[open.length - 1].lines.at(-1);
    if (last?.text !== text || !last.detail || last.detail.length > mostNumbers || count >= mostLines) add(kind, text, detail);
    else last.detail += `, ${detail}`;
  };
  /** @type {(numbers: number[], between: string) => string} */
  const list = (numbers, between) => numbers.slice(0, mostNumbers).map(signed).join(between) + (numbers.length > mostNumbers ? " …" : "");
  /** @param {boolean} wanted */
  const close = wanted => {
    const line = open.pop(), { lines } = open[open.length - 1];
    if (wanted || lines.at(-1) !== line) return;
    lines.pop();
    count--;
  };
  /** @type {Witness} */
  const witness = {
    threw(die, numbers, kept) {
      const sum = kept.length > 1 ? ` = ${signed(kept.reduce((total, n) => total + BigInt(n), 0n))}` : "";
      const dropped = kept.length < numbers.length ? `${list(numbers, " ")} → ` : "";
      note("throw", (numbers.length === 1 ? "" : numbers.length) + dieName(die) + (die.explode ? "!" : ""), dropped + (list(kept, " + ") || 0) + sum);
    },
    chanced: ({ n, d }, face) => note("throw", words.one_in.replace("{n}", `${n}`).replace("{of}", `${d}`), `${face} (${face <= n ? words.yes : words.no})`),
    found(table, totals, row, column, name) {
      if (marks.length < mostLines) marks.push([table, row, table.matrix || name ? column : -1]);
      note("row", [table.title, name && `(${name})`, ...totals.map(signed)].filter(Boolean).join(" "), column < 0 ? sayFields(rowFields(table, row)) : sayCell(table, row, column));
    },
    entered({ title = "", inputs, worded }, args) {
      const given = inputs.flatMap(({ label, type, default: usual }, i) =>
        usual !== undefined && !compare(args[i], decode(rules, usual)) ? [] : [`${label}: ${say(args[i], type)}`]);
      open.push(add("call", title, given.join("; ")));
      scenes.push({ worded, carried: new Map() });
    },
    beganRound({ inputs, outputs }, state) {
      open.push(add("round", word("round", Number(state[0]) + 1)));
      scenes.push({ worded: scenes[scenes.length - 1].worded, carried: new Map(outputs.map((_, i) => [inputs[i].id, state[i]])) });
    },
    stepping: ({ sentence = "" }) => open.push(add(sentence ? "step" : "working", sentence)),
    stepped({ id, label = "", sentence, type, expr }, value) {
      const { worded, carried } = scenes[scenes.length - 1], old = carried.get(id), isRenewed = old !== undefined;
      // The working is left out, as the sentences leave it out.
      const isTold = open[open.length - 1].lines.length > 0 || !worded || (isRenewed ? compare(old, value) !== 0 : Boolean(sentence));
      if (isTold) add("gives", label, expr.node === "loop" ? `${Object(value)[0]}` : say(value, type));
      if (isRenewed) carried.set(id, value);
      close(isTold || Boolean(sentence));
    },
    left({ isRecord }) {
      scenes.pop();
      close(!isRecord);
    },
  };
  return { witness, marks, story: story.lines };
};
