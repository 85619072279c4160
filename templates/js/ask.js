// Questions from outside: reading what a program or a person gives, and putting it to a table or a procedure.
/** @import { Book, Expr, Keep, Key, Machine, Procedure, Table, Type, Value } from "./model.js" */
import { call, expand, inputPlace, pick, roll } from "./machine.js";
import { arithmetic, decode, fail, fit, fraction, within } from "./values.js";

/** @type {(given: unknown, wanted: string) => never} */
const refuse = (given, wanted) => fail(`${typeof given === "string" ? JSON.stringify(given) : String(given)} is not ${wanted}`, "type");

/**
 * Reads 3, 0.25, "1/4", "1 1/2", "3:1", "1-in-4" or "25%".
 * @type {(given: unknown) => Value}
 */
const readFraction = given => {
  const [, sign, whole = "0", n, places = "", percent, d = "1"] =
    /^([-+]?)(?:(\d+) (?=\d+\/))?(\d*)(?:\.(\d+))?(?: ?(%)| ?(?:[/:]|-?in-?) ?(\d+))?$/.exec(String(given)) ?? [];
  if (!n && !places || typeof given === "object") refuse(given, 'a fraction, such as "1/3" or 0.5');
  const below = BigInt(d) * 10n ** BigInt(places.length + (percent ? 2 : 0));
  return fraction((BigInt(whole) * below + BigInt(n + places)) * BigInt(sign + 1), below);
};

/** @type {(value: number) => Expr} */
const constant = value => ({ node: "const", value });

/**
 * Reads any dice that the book has, or a sum of plain ones, such as "2d6+1" or "4d6kh3".
 * @type {(book: Book, given: string) => Value}
 */
const readDice = (book, given) => {
  /** @type {(text: string) => string} */
  const tight = text => text.toLowerCase().replace(/\s/g, "");
  const text = tight(given), known = book.dice.find(dice => tight(dice.text) === text);
  if (known) return known;
  const links = text.split(/(?=[-+])/).map(term => {
    const [, sign, number, count, sides, explode, keep, kept] = /^([-+]?)(?:(\d{1,12})|(\d{0,4})d([1-9]\d{0,5}|%)(!?)(?:([kd][hl])(\d{1,4}))?)$/.exec(term) ?? [];
    // A die such as d66 is read as digits, which takes the compiler.
    if (sign === undefined || /^66+$/.test(sides)) refuse(given, 'dice such as "2d6+1"');
    /** @type {Expr} */
    const y = number ? constant(Number(number)) : {
      node: "throw", x: constant(Number(count || 1)), keep: /** @type {Keep} */ (keep), kept: constant(Number(kept ?? 0)),
      die: { sides: Number(sides) || 100, low: 1, explode: Boolean(explode) },
    };
    return { op: sign || "+", y };
  });
  return { text, identity: text, cost: links.length, expr: { node: "chain", x: constant(0), links } };
};

/** @type {(m: Machine, given: unknown, type: Type) => Value} */
const read = (m, given, type) => {
  const isText = typeof given === "string";
  switch (type.kind) {
    case "bool": return typeof given === "boolean" ? given : refuse(given, "true or false");
    case "fraction": case "chance": return readFraction(given);
    case "text": return isText ? given : refuse(given, "text");
    case "dice": return readDice(m.book, String(given));
    case "list": return Array.isArray(given) ? Array.from(given, item => read(m, item, type.item)) : refuse(given, "a list");
    case "record": return run(m, m.book.procedures[type.of], given);
    case "enum": {
      const { id, ids, labels } = m.book.enums[type.of], at = isText ? (ids.includes(given) ? ids : labels).indexOf(given) : -1;
      return at < 0 ? refuse(given, `a value of ${id}, such as "${ids[0]}"`) : BigInt(at);
    }
  }
  if (type.kind === "mixed" && (isText || given === null)) return given;
  return typeof given === "bigint" || Number.isSafeInteger(given) ? fit(BigInt(/** @type {number} */ (given))) : refuse(given, "a whole number");
};

/**
 * Runs a procedure, or makes a record, from an object of its inputs by id.
 * @type {(m: Machine, procedure: Procedure, given: unknown) => Value[]}
 */
export const run = (m, procedure, given) => {
  if (typeof given !== "object" || !given) refuse(given, `an object with the inputs of ${procedure.id}`);
  const left = new Map(Object.entries(given));
  for (const id of left.keys()) {
    if (!procedure.inputs.some(input => input.id === id)) fail(`${procedure.id} has no ${procedure.isRecord ? "field" : "input"} "${id}"`, "unknown-name");
  }
  return call(m, procedure, procedure.inputs.map(input => within(inputPlace(procedure, input), () => {
    const value = left.get(input.id);
    if (value !== undefined) return read(m, value, input.type);
    return input.default === undefined ? fail("it must be given", "type") : decode(m.book, input.default);
  })));
};

/**
 * Finds a row or a cell. With options it rolls, and only the keys that are not rolled are given.
 * @type {(m: Machine, table: Table, given: unknown[], options?: { modifier?: unknown, shift?: unknown }) => ReturnType<typeof pick>}
 */
export const consult = (m, table, given, options) => {
  const levels = [...table.axes.keys()], rolled = levels.filter(level => options && "dice" in table.axes[level]);
  const asked = levels.filter(level => !rolled.includes(level));
  const [modifier, shift] = [options?.modifier, options?.shift].map(n => n === undefined ? n : read(m, n, { kind: "int" }));
  if (given.length !== asked.length) fail(`table ${table.id} takes ${asked.map(level => table.axes[level].id).join(" and ") || "no key"}`, "type");
  if (modifier !== undefined && rolled.length > 1) fail(`table ${table.id} has several rolled keys, and takes no modifier`, "type");
  if (shift !== undefined && !asked.length) fail(`table ${table.id} has no key to shift`, "type");
  /** @type {Key[]} */
  const keys = [];
  const operands = asked.map((level, i) => {
    const axis = table.axes[level], numbers = Boolean(axis.numbers) && typeof given[i] !== "string", shifts = shift !== undefined && i === asked.length - 1;
    keys.push({ axis: level, numbers, shifts, stretches: shifts });
    return read(m, given[i], (numbers && axis.numbers || axis).type);
  });
  for (const level of rolled) {
    keys.push({ axis: level, stretches: modifier !== undefined });
    operands.push(arithmetic("+", roll(m, m.book.dice[table.axes[level].dice ?? 0]), modifier ?? 0n));
  }
  return pick(m, table, keys, [...operands, shift ?? 0n], true);
};

/**
 * The cells of what was found, with their text expanded: all those of a row, or the one of a matrix.
 * @type {(m: Machine, table: Table, found: ReturnType<typeof pick>) => Value[]}
 */
export const expandFound = (m, table, { value, row }) =>
  (table.matrix ? [value] : table.rows[row].map(cell => decode(m.book, cell))).map(cell => expand(m, cell));
