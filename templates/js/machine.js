// The interpreter: a port of package eval, which defines the language.
/** @import { Again, Dice, Draw, Expr, Input, Loop, Machine, Part, Procedure, Reference, Row, Table, Key, Throw, Value } from "./model.js" */
import { binary, fold, rising, unary } from "./operators.js";
import { find, position } from "./tables.js";
import { chance, spend, throwDice, times, weighted } from "./throws.js";
import { arithmetic, compare, decode, fail, has, itemType, plain, within } from "./values.js";

/** @type {(m: Machine, e: Expr, frame: Value[]) => Value} */
const evaluate = (m, e, frame) => {
  const { book } = m;
  /** @type {(operand: Expr | undefined) => Value} */
  const get = operand => operand ? evaluate(m, operand, frame) : null;
  switch (e.node) {
    case "const": return decode(book, e.value);
    case "local": return frame[e.slot];
    case "fail": return fail(e.text);
    case "list": return e.args.map(get);
    case "if": return get(get(e.test) ? e.x : e.y);
    case "pick": return pick(m, book.tables[e.of], e.keys, e.args.map(get), e.rolled).value;
    case "loop": return loop(m, e, get(e.most), e.args.map(get));
    case "again": return again(m, e, frame);
    case "call": {
      /** @type {Value[]} */
      const args = [];
      e.inputs.forEach((input, i) => args[input] = get(e.args[i]));
      return call(m, book.procedures[e.of], args);
    }
  }
  const x = get(e.x), items = /** @type {Value[]} */ (x);
  switch (e.node) {
    case "unary": return unary(e.op, x);
    case "chain": return e.links.reduce((left, { op, y, last }) => {
      if (op === (left ? "or" : "and")) return left;
      const right = get(y);
      if (Array.isArray(right)) spend(m, right.length);
      return binary(op, left, right, last);
    }, x);
    case "throw": return variableThrow(m, e, x, get(e.sides), get(e.kept));
    case "chance": return chance(m, x);
    case "roll": return roll(m, /** @type {Dice} */ (x));
    case "draw": return deal(m, e, times(m, x, 0));
    case "key": return /** @type {Row} */ (x).key;
    case "has": return x !== null;
    case "filled": return x ?? fail(`${e.text} is empty here`);
    case "field": return has(x, "row") ? decode(book, book.tables[e.of ?? 0].rows[x.row][e.slot]) : items[e.slot];
    case "expand": return expand(m, x);
    case "repeat": return gather(m, e, take => {
      for (let left = times(m, x, e.cost); left; left--) take(get(e.body));
    });
    case "fold": {
      const y = get(e.y);
      spend(m, items.length + (Array.isArray(y) ? y.length : 0));
      return fold(e.op, items, y, decode(book, e.zero));
    }
  }
  spend(m, items.length * e.cost);
  const results = items.map(item => {
    frame[e.slot] = item;
    return get(e.body);
  });
  return e.node === "map" ? results : items.filter((_, i) => results[i]);
};

/**
 * Counts, sums or pools the values that a source makes, or keeps the last.
 * @type {(m: Machine, e: Pick<Again, "op" | "zero">, source: (take: (value: Value) => void) => void) => Value}
 */
const gather = (m, { op, zero }, source) => {
  /** @type {Value[]} */
  const items = [];
  let result = decode(m.book, zero);
  source(value => {
    if (op === "pool") items.push(value);
    else result = op === "last" ? value : arithmetic("+", result, op === "count" ? BigInt(Number(value)) : value);
  });
  return op === "pool" ? rising(items) : result;
};

/** @type {(m: Machine, e: Again, frame: Value[]) => Value} */
const again = (m, e, frame) => gather(m, e, take => {
  const chains = e.x ? times(m, evaluate(m, e.x, frame), 0) : 1, most = e.most ? times(m, evaluate(m, e.most, frame), 0) : Infinity;
  for (let chain = 0; chain < chains; chain++) {
    let extra = 0;
    do {
      spend(m, e.cost);
      frame[e.slot] = evaluate(m, e.body, frame);
      take(frame[e.slot]);
    } while (extra++ < most && evaluate(m, e.test, frame));
  }
});

/** @type {(m: Machine, e: Throw, count: Value, sides: Value, kept: Value) => Value} */
const variableThrow = (m, e, count, sides, kept) => {
  const die = e.sides ? { ...e.die, sides: Number(sides), low: 1 } : e.die;
  if (die.sides < 1 || die.sides > 1e6) fail(`a die has from 1 to 1,000,000 sides, and cannot have ${sides}`);
  return throwDice(m, die, count, e.keep, Math.max(Number(kept), 0));
};

/** @type {(m: Machine, dice: Dice) => Value} */
export const roll = (m, dice) => {
  spend(m, dice.cost);
  return evaluate(m, dice.expr, []);
};

/** @type {(m: Machine, e: Draw, count: number) => Value} */
const deal = (m, e, count) => {
  const table = m.book.tables[e.of], left = [...e.cards], total = left.reduce((a, b) => a + b);
  if (count > total) fail(`table ${table.id} has only ${total} to draw, and not ${count}`);
  spend(m, count * e.cost);
  return Array.from({ length: count }, () => {
    const row = weighted(m, left);
    left[row]--;
    m.witness?.found(table, [], row, -1);
    return decode(m.book, e.rows[row]);
  });
};

/** @type {(m: Machine, table: Table, keys: Key[], operands: Value[], told?: boolean) => ReturnType<typeof find>} */
export const pick = (m, table, keys, operands, told) => {
  const found = find(m.book, table, keys, operands);
  if (told) m.witness?.found(table, operands.filter((_, i) => keys[i] && "dice" in table.axes[keys[i].axis]), found.row, found.column);
  return found;
};

/** @type {(m: Machine, input: Input, value: Value) => void} */
const accept = ({ book }, { type, min, max }, value) => {
  const seen = new Set();
  /** @type {(shown: Value) => string} */
  const words = shown => plain(book, shown, itemType(type));
  for (const item of type.kind === "list" ? /** @type {Value[]} */ (value) : [value]) {
    if (min !== undefined && compare(item, decode(book, min)) < 0) fail(`${words(item)} is below the lowest allowed, ${words(decode(book, min))}`, "type");
    if (max !== undefined && compare(item, decode(book, max)) > 0) fail(`${words(item)} is above the highest allowed, ${words(decode(book, max))}`, "type");
    const key = has(item, "n") ? words(item) : item;
    if (seen.has(key)) fail(`${words(item)} is given twice`, "type");
    seen.add(key);
  }
};

/** @type {(procedure: Procedure, input: Input) => string} */
export const inputPlace = (procedure, input) => `${procedure.id}, ${procedure.isRecord ? "field" : "input"} ${input.id}`;

/**
 * Runs a procedure, or makes a record. The arguments become its frame.
 * @type {(m: Machine, procedure: Procedure, frame: Value[]) => Value[]}
 */
export const call = (m, procedure, frame) => {
  spend(m, procedure.cost);
  procedure.inputs.forEach((input, i) => within(inputPlace(procedure, input), () => accept(m, input, frame[i])));
  m.witness?.entered(procedure, frame);
  return runSteps(m, procedure, frame);
};

/** @type {(m: Machine, procedure: Procedure, frame: Value[]) => Value[]} */
const runSteps = (m, procedure, frame) => {
  const first = procedure.inputs.length;
  procedure.steps.forEach((step, i) => {
    if (!step.hidden) m.witness?.stepping(step);
    frame[first + i] = within(`${procedure.id}, step ${procedure.within ?? ""}${step.id}`, () => evaluate(m, step.expr, frame));
    if (!step.hidden) m.witness?.stepped(step, frame[first + i]);
  });
  m.witness?.left(procedure);
  return procedure.outputs.map(step => frame[first + step]);
};

/**
 * The frame starts with the loop's state, and that with the count of rounds.
 * @type {(m: Machine, e: Loop, most: Value, frame: Value[]) => Value}
 */
const loop = (m, { of, test }, most, frame) => {
  const round = m.book.procedures[of];
  while (most === null || compare(frame[0], most) < 0) {
    spend(m, round.cost);
    if (test && evaluate(m, test, frame)) break;
    m.witness?.beganRound(round, frame);
    Object.assign(frame, runSteps(m, round, frame));
  }
  return frame.slice(0, round.outputs.length);
};

/**
 * Finishes the rolls in text, left to right. References may lead deeper than the call stack does, so it keeps a stack of its own.
 * @type {(m: Machine, value: Value) => Value}
 */
export const expand = (m, value) => {
  if (!has(value, "parts")) return value;
  let text = "";
  const encoder = new TextEncoder(), stack = [pieces(m, value.parts)];
  while (stack.length) {
    const next = stack[stack.length - 1].next();
    if (next.done) stack.pop();
    else if (typeof next.value === "string") {
      spend(m, encoder.encode(next.value).length);
      text += next.value;
    } else if (stack.push(pieces(m, next.value)) > 10001) fail("references in text lead more than 10,000 deep", "limit");
  }
  return text;
};

/**
 * Yields words to write, and the parts of each drawn cell that is to be expanded in its turn.
 * @param {Machine} m
 * @param {Part[]} parts
 * @returns {Generator<string | Part[], void>}
 */
function* pieces(m, parts) {
  for (const part of parts) {
    if (typeof part === "string") yield part;
    else if (!("chance" in part)) yield* draws(m, part);
    else if (chance(m, decode(m.book, part.chance))) yield* pieces(m, part.then);
  }
}

/**
 * @param {Machine} m
 * @param {Reference} part
 * @returns {Generator<string | Part[], void>}
 */
function* draws(m, part) {
  const { book } = m, number = part.dice === undefined ? 1n : roll(m, book.dice[part.dice]);
  if (part.strip === undefined) return yield `${number}`;
  const { axis, places, weights, name, table: of } = book.strips[part.strip], table = book.tables[of];
  const count = times(m, number, 1), left = part.distinct && weights && [...weights];
  if (left) spend(m, Math.max(count, 1) * (places.length >> 4));
  for (let i = 0; i < count; i++) {
    if (i) yield ", ";
    const totals = left ? [] : [roll(m, book.dice[axis.dice ?? 0])], key = left ? weighted(m, left) : position(book, axis, totals[0]);
    if (left) left[key] = 0;
    const [row, column] = places[key], cell = decode(book, table.rows[row][column]);
    m.witness?.found(table, totals, row, column, name);
    yield has(cell, "parts") ? cell.parts : plain(book, cell, table.columns[table.matrix ? 0 : column].type);
  }
}
