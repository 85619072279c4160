// What rules.js gives a program: seeded dice, and a book's tables and procedures with plain values in and out.
/** @import { Book, Machine, Roller, Table, Type, Value } from "./model.js" */
import { consult, expandFound, run } from "./ask.js";
import { rollSteps } from "./throws.js";
import { decode, fail, has, itemType, plain } from "./values.js";

/**
 * The dice of `tablec roll --seed`: Go's PCG-DXSM generator, with Lemire's method for a range.
 * @type {(seed: number | bigint) => Roller}
 */
export const seeded = seed => {
  /** @type {(n: bigint) => bigint} */
  const low = n => BigInt.asUintN(64, n);
  let state = BigInt(seed) << 64n;
  if (BigInt.asUintN(128, state) !== state) throw new RangeError("a seed is a whole number from 0 to 2^64 - 1");
  const next = () => {
    state = BigInt.asUintN(128, state * 0x2360ed051fc65da44385df649fccf645n + 0x5851f42d4c957f2d14057b7ef767814fn);
    const mixed = low((state >> 64n ^ state >> 96n) * 0xda942042e4dd58b5n);
    return low((mixed ^ mixed >> 48n) * (low(state) | 1n));
  };
  return {
    intN(sides) {
      const n = BigInt(sides);
      if (n < 1) throw new RangeError("intN takes a number from 1");
      if (!(n & n - 1n)) return Number(next() & n - 1n);
      let product;
      do product = next() * n; while (low(product) < low(-n) % n);
      return Number(product >> 64n);
    },
  };
};

/** @type {(book: Book, dice: Roller) => Machine} */
const machineFor = (book, dice) => {
  if (typeof dice?.intN !== "function") throw new TypeError("the first argument is the dice: seeded(42), or anything with intN(n)");
  return {
    book,
    budget: rollSteps,
    throw({ sides }) {
      const at = dice.intN(sides);
      if (!Number.isInteger(at) || at < 0 || at >= sides) throw new RangeError(`intN(${sides}) gave ${at}, not a whole number from 0 to ${sides - 1}`);
      return at;
    },
  };
};

/**
 * A value as `roll --json` prints it. A whole number that would be rounded stays a bigint.
 * @type {(book: Book, value: Value, type: Type) => unknown}
 */
const exported = (book, value, type) => {
  if (value === null || typeof value === "boolean") return value;
  if (type.kind === "enum") return book.enums[type.of].ids[Number(value)];
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (type.kind === "row" && has(value, "row")) return exportedRow(book, book.tables[type.of], value.row);
  if (!Array.isArray(value)) return plain(book, value, type);
  if (type.kind !== "record") return value.map(item => exported(book, item, itemType(type)));
  const { outputs, steps } = book.procedures[type.of];
  return exportedFields(book, outputs.map(step => steps[step]), value);
};

/** @type {(book: Book, fields: { id: string, type: Type }[], values: Value[]) => unknown} */
const exportedFields = (book, fields, values) => Object.fromEntries(fields.map(({ id, type }, i) => [id, exported(book, values[i], type)]));

/** @type {(book: Book, table: Table, row: number) => unknown} */
const exportedRow = (book, table, row) => exportedFields(book, table.columns, table.rows[row].map(cell => decode(book, cell)));

/** @type {(book: Book, table: Table) => object} */
const openTable = (book, table) => {
  const { axes, columns, matrix } = table, unrolled = axes.filter(axis => !("dice" in axis)).length;
  /** @type {(dice: Roller, keys: unknown[], options?: object) => unknown} */
  const expanded = (dice, keys, options) => {
    const m = machineFor(book, dice), cells = expandFound(m, table, consult(m, table, keys, options));
    return matrix ? exported(book, cells[0], columns[0].type) : exportedFields(book, columns, cells);
  };
  return {
    ...!matrix && { rows: () => table.rows.map((_, row) => exportedRow(book, table, row)) },
    ...axes.length && {
      /** @param {unknown[]} keys */
      lookup(...keys) {
        const { value, row } = consult(machineFor(book, seeded(0)), table, keys); // which throws no die
        return matrix ? exported(book, value, columns[0].type) : exportedRow(book, table, row);
      },
      /** @type {(dice: Roller, ...keys: unknown[]) => unknown} */
      expand: (dice, ...keys) => expanded(dice, keys),
    },
    ...axes.length > unrolled && {
      /** @type {(dice: Roller, ...keys: unknown[]) => unknown} */
      roll(dice, ...keys) {
        const hasOptions = keys.length === unrolled + 1 && ["object", "undefined"].includes(typeof keys[unrolled]);
        const options = hasOptions && keys.pop() || {};
        for (const name of Object.keys(options)) {
          if (name !== "modifier" && name !== "shift") fail(`a roll has no option "${name}"`, "unknown-name");
        }
        return expanded(dice, keys, options);
      },
    },
  };
};

/** @param {Book} book */
export const open = book => ({
  tables: Object.fromEntries(book.tables.map(table => [table.id, openTable(book, table)])),
  procedures: Object.fromEntries(book.procedures.flatMap((procedure, of) => procedure.isRecord || procedure.within ? [] : [[
    procedure.id,
    (/** @type {Roller} */ dice, inputs = {}) => exported(book, run(machineFor(book, dice), procedure, inputs), { kind: "record", of }),
  ]])),
  enums: Object.fromEntries(book.enums.map(({ id, ids, labels }) => [id, ids.map((value, i) => ({ id: value, name: labels[i] }))])),
  values: Object.fromEntries(book.values.map(({ id, value, type }) => [id, exported(book, decode(book, value), type)])),
});
