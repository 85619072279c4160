// What each operator and list function means: a port of package model.
/** @import { Fraction, Value } from "./model.js" */
import { arithmetic, compare, fail, fit, fraction, modulo } from "./values.js";

/** @type {(n: number, low: number, high: number) => number} */
export const clamp = (n, low, high) => Math.min(Math.max(n, low), high);

/** @type {(n: bigint, d: bigint) => bigint} */
const floor = (n, d) => (n - modulo(n, d)) / d;

/** @type {(op: string, x: Value) => Value} */
export const unary = (op, x) => {
  const isInt = typeof x === "bigint", { n, d } = isInt ? { n: x, d: 1n } : /** @type {Fraction} */ (x ?? {});
  switch (op) {
    case "not": return !x;
    case "mix": return x;
    case "is_number": return isInt;
    case "number": return isInt ? x : fail(x === null ? "an empty cell is not a number" : `${x} is a word, not a number`);
    case "widen": return { n, d };
    case "floor": return floor(n, d);
    case "ceil": return -floor(-n, d);
  }
  if (op === "abs" && n >= 0) return x;
  return isInt ? fit(-n) : fraction(-n, d);
};

/**
 * For a shift, last is the position of the enum's last value.
 * @type {(op: string, x: Value, y: Value, last?: number) => Value}
 */
export const binary = (op, x, y, last = 0) => {
  switch (op) {
    case "+": case "-": case "*": case "/": return arithmetic(op, x, y);
    case "mod": return modulo(/** @type {bigint} */ (x), /** @type {bigint} */ (y));
    case "and": case "or": return y; // the left side has not decided
    case "in": return /** @type {Value[]} */ (y).some(item => !compare(x, item));
    case "shift": return BigInt(clamp(Number(x) + Number(y), 0, last));
  }
  const order = compare(x, y);
  switch (op) {
    case "min": return order > 0 ? y : x;
    case "max": return order > 0 ? x : y;
    case "!=": return order !== 0;
  }
  return op.includes(order < 0 ? "<" : order > 0 ? ">" : "=");
};

/** @type {(items: Value[]) => Value[]} */
export const rising = items => [...items].sort(compare);

/** @type {(items: Value[]) => Value[]} */
const falling = items => rising(items).reverse();

/**
 * The lengths of the runs in sorted items, longest first.
 * @type {(sorted: Value[], follows: (before: Value, item: Value) => boolean) => Value[]}
 */
const runs = (sorted, follows) => {
  /** @type {bigint[]} */
  const lengths = [];
  sorted.forEach((item, i) => i && follows(sorted[i - 1], item) ? lengths[lengths.length - 1]++ : lengths.push(1n));
  return falling(lengths);
};

/** @type {(items: Value[]) => Value[]} */
const sets = items => runs(rising(items), (before, item) => !compare(before, item));

/**
 * Works on a list as a whole. y is the second argument, if there is one, and zero is what an empty list adds up to.
 * @type {(op: string, items: Value[], y: Value, zero: Value) => Value}
 */
export const fold = (op, items, y, zero) => {
  const others = Array.isArray(y) ? y : [], n = Array.isArray(y) ? 0 : Math.max(Number(y), 0);
  switch (op) {
    case "length": return BigInt(items.length);
    case "count": return BigInt(items.filter(Boolean).length);
    case "sum": return items.reduce((sum, item) => arithmetic("+", sum, item), zero);
    case "matches": return sets(items)[0] ?? 0n;
    case "sets": return sets(items);
    case "straight": return runs(rising([...new Set(items)]), (before, item) => /** @type {bigint} */ (before) + 1n === item)[0] ?? 0n;
    case "highest": return falling(items).slice(0, n);
    case "lowest": return rising(items).slice(0, n);
    case "item": return items[n - 1] ?? fail(`a list of ${items.length} has no item ${y}`);
    case "join":
      return items.length + others.length > 1e4 ? fail("this list would have more items than the limit of 10,000", "limit") : items.concat(others);
    case "without": {
      const left = [...others];
      return items.filter(item => {
        const at = left.findIndex(other => !compare(item, other));
        return at < 0 || !left.splice(at, 1);
      });
    }
    case "beats": {
      const theirs = falling(others);
      return BigInt(falling(items).filter((item, i) => i < theirs.length && compare(item, theirs[i]) > 0).length);
    }
  }
  return items.length ? items.reduce((best, item) => binary(op, best, item)) : fail("an empty list has no lowest or highest value");
};
