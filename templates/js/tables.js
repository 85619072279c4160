// Finding rows and cells by their keys: a port of model.Pick, to which emit/js lowers every lookup and roll on a table.
/** @import { Axis, Book, Index, Key, Table, Value } from "./model.js" */
import { clamp } from "./operators.js";
import { compare, decode, fail, plain } from "./values.js";

/**
 * The position of the key that holds a value, or -1.
 * @type {(book: Book, axis: Axis, value: Value, stretches?: boolean) => number}
 */
export const position = (book, { spans, keys = [], thresholds, openBelow }, value, stretches) => {
  if (!spans && !thresholds) return keys.findIndex(key => decode(book, key) === value);
  // A binary search for the first key above the value.
  let above = 0;
  for (let end = (spans ?? keys).length; above < end;) {
    const middle = above + end >> 1;
    if (compare(spans ? BigInt(spans[middle][0]) : decode(book, keys[middle]), value) > 0) end = middle;
    else above = middle + 1;
  }
  if (!spans) return above || !(openBelow || stretches) ? above - 1 : 0;
  const [, high, at] = spans[Math.max(above - 1, 0)];
  return stretches || above && compare(value, BigInt(high)) <= 0 ? at : -1;
};

/**
 * Finds a row, or the cell of a matrix. There is an operand for each key, and then the shift.
 * @type {(book: Book, table: Table, keys: Key[], operands: Value[]) => { value: Value, row: number, column: number }}
 */
export const find = (book, table, keys, operands) => {
  /** @type {Index | undefined} */
  let index = table.index;
  let row = 0;
  /** @type {Value} */
  let rowKey = null;
  /** @type {string[]} */
  const words = [];
  for (const [level, whole] of table.axes.entries()) {
    const operand = keys.findIndex(key => key.axis === level), key = keys[operand], value = operands[operand];
    const axis = index?.axis ?? (key.numbers && whole.numbers || whole), isAcross = table.matrix && level === keys.length - 1;
    let at = position(book, axis, value, key.stretches);
    words.push(plain(book, value, axis.type));
    if (at < 0) fail(`table ${table.id} has no ${isAcross ? "column for " + words[level] : "row for " + words.join(", ")}`);
    if (key.shifts) at = clamp(at + Number(operands[keys.length]), 0, axis.count - 1);
    if (isAcross) return { value: decode(book, table.rows[row][at]), row, column: at };
    row = index?.rows?.[at] ?? at;
    rowKey = whole.keys && !whole.thresholds && !index?.next ? decode(book, whole.keys[row]) : value;
    index = index?.next?.[at];
  }
  return { value: { row, key: rowKey }, row, column: -1 };
};
