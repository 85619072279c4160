// Values and their arithmetic: a port of package model.
/** @import { Book, Fraction, Literal, Type, Value } from "./model.js" */

/** Why a rule could not be run to its end. The code and the message are those of `tablec roll`. */
export class RuleError extends Error {
  /** @param {string} message */
  constructor(message, code = "rule-failed") {
    super(message);
    this.name = "RuleError";
    this.code = code;
    this.where = "";
  }
}

/** @type {(message: string, code?: string) => never} */
export const fail = (message, code) => { throw new RuleError(message, code); };

/**
 * Does some work, and names a place in any fault of it that has none yet.
 * @type {<T>(where: string, work: () => T) => T}
 */
export const within = (where, work) => {
  try {
    return work();
  } catch (error) {
    if (error instanceof RuleError && !error.where) {
      error.where = where;
      error.message = `${where}: ${error.message}`;
    }
    throw error;
  }
};

/** @type {(book: Book, literal: Literal) => Value} */
export const decode = (book, literal) => {
  if (typeof literal === "number") return BigInt(literal);
  if (typeof literal !== "object" || !literal) return literal;
  if (Array.isArray(literal)) return literal.map(item => decode(book, item));
  if ("int" in literal) return BigInt(literal.int);
  if ("n" in literal) return { ...literal, n: BigInt(literal.n), d: BigInt(literal.d) };
  if ("dice" in literal) return book.dice[literal.dice];
  return "row" in literal ? { row: literal.row, key: decode(book, literal.key) } : literal;
};

/**
 * Tells values that are objects apart, by a field.
 * @type {<K extends string>(value: Value, field: K) => value is Extract<Value, Record<K, unknown>>}
 */
export const has = /** @type {never} */ ((/** @type {Value} */ value, /** @type {string} */ field) => field in Object(value));

/** @type {(n: bigint) => bigint} */
export const fit = n => BigInt.asIntN(64, n) === n ? n : fail("the number is too large (past 64 bits)");

/** @type {(n: bigint) => bigint} */
const nonZero = n => n || fail("division by zero");

/** @type {(n: bigint, d: bigint) => Fraction} */
export const fraction = (n, d) => {
  let divisor = nonZero(d);
  for (let rest = n; rest;) [divisor, rest] = [rest, divisor % rest];
  if (divisor < 0 !== d < 0) divisor = -divisor;
  return { n: fit(n / divisor), d: fit(d / divisor) };
};

/**
 * The remainder that has the sign of y.
 * @type {(x: bigint, y: bigint) => bigint}
 */
export const modulo = (x, y) => (x % nonZero(y) + y) % y;

/** @type {(op: string, x: Value, y: Value) => Value} */
export const arithmetic = (op, x, y) => {
  if (typeof x === "bigint" && typeof y === "bigint") return fit(op === "+" ? x + y : op === "-" ? x - y : x * y);
  const [a, b] = /** @type {Fraction[]} */ ([x, y]);
  if (op === "/") return fraction(a.n * b.d, a.d * b.n);
  return fraction(op === "*" ? a.n * b.n : a.n * b.d + (op === "+" ? b.n : -b.n) * a.d, a.d * b.d);
};

/**
 * Orders two values of one type. A number comes before a word, and an empty cell before both.
 * @type {(a: Value, b: Value) => number}
 */
export const compare = (a, b) => {
  if (typeof a !== typeof b) return a === null || b !== null && typeof a < typeof b ? -1 : 1;
  if (has(a, "n") && has(b, "n")) return compare(a.n * b.d, b.n * a.d);
  if (has(a, "identity") && has(b, "identity")) return compare(a.identity, b.identity);
  if (has(a, "parts") && has(b, "parts")) return compare(a.text, b.text);
  if (has(a, "row") && has(b, "row")) return a.row - b.row || compare(a.key, b.key);
  if (Array.isArray(a) && Array.isArray(b)) return a.length - b.length || a.reduce((order, item, i) => order || compare(item, b[i]), 0);
  return a === b ? 0 : /** @type {bigint} */ (a) < /** @type {bigint} */ (b) ? -1 : 1;
};

/** @type {(type: Type) => Type} */
export const itemType = type => type.kind === "list" ? type.item : type;

/**
 * Spells a cell or a key as expanded text and messages have it. A list is its items, with commas between.
 * @type {(book: Book, value: Value, type: Type) => string}
 */
export const plain = (book, value, type) => {
  if (Array.isArray(value)) return value.map(item => plain(book, item, itemType(type))).join(", ");
  if (value === null) return "";
  if (type.kind === "enum") return book.enums[type.of].labels[Number(value)];
  if (has(value, "n")) return value.d > 1 ? `${value.n}/${value.d}` : `${value.n}`;
  return has(value, "text") ? value.text : `${value}`;
};
