// Throwing dice, and counting work: a port of package eval.
/** @import { Die, Fraction, Keep, Machine, Value } from "./model.js" */
import { fail, plain } from "./values.js";

/** The work that one roll may do. */
export const rollSteps = 5e6;

/** @type {(m: Machine, steps: number) => void} */
export const spend = (m, steps) => {
  m.budget -= steps;
  if (m.budget < 0) fail("this is more work than the limit allows", "limit");
};

/**
 * How many dice or repeats a number asks for. It spends a cost for each.
 * @type {(m: Machine, n: Value, cost: number) => number}
 */
export const times = (m, n, cost) => {
  const count = Math.max(Number(n), 0);
  if (count > 1e4) fail(`${n} dice or repeats are more than the limit of 10,000`, "limit");
  spend(m, count * cost);
  return count;
};

/** @type {(die: Die, at: number) => number} */
export const faceOf = (die, at) => die.faces ? die.faces[at] : (die.low ?? 0) + at;

/** @type {(m: Machine, die: Die, n: Value, keep: Keep | undefined, some: number) => bigint} */
export const throwDice = (m, die, n, keep, some) => {
  const count = times(m, n, 1), top = die.faces?.reduce((a, b) => Math.max(a, b)) ?? faceOf(die, die.sides - 1);
  const numbers = Array.from({ length: count }, () => {
    for (let sum = 0, explosions = 0; ; explosions++) {
      const face = faceOf(die, m.throw(die));
      sum += face;
      if (!die.explode || explosions === 10 || face !== top) return sum;
    }
  });
  const highestFirst = keep === "kh" || keep === "dl";
  const kept = keep ? [...numbers].sort((a, b) => highestFirst ? b - a : a - b).slice(0, Math.max(keep[0] === "k" ? some : count - some, 0)) : numbers;
  m.witness?.threw(die, numbers, kept);
  return kept.reduce((sum, number) => sum + BigInt(number), 0n);
};

/** @type {(m: Machine, value: Value) => boolean} */
export const chance = (m, value) => {
  const p = /** @type {Fraction} */ (value), words = plain(m.book, p, { kind: "chance" });
  if (p.n < 0 || p.n > p.d) fail(`a chance is from 0 to 1, and ${words} is not`);
  if (p.d > 1e6) fail(`a chance of ${words} needs a die of more than 1,000,000 sides`, "limit");
  const face = m.throw({ sides: Number(p.d), low: 1 }) + 1;
  m.witness?.chanced(p, face);
  return face <= p.n;
};

/**
 * Throws one die with a side for each unit of weight, and returns the position of the weight that it falls in.
 * @type {(m: Machine, weights: number[]) => number}
 */
export const weighted = (m, weights) => {
  let left = m.throw({ sides: weights.reduce((a, b) => a + b), low: 1 });
  return weights.findIndex(weight => (left -= weight) < 0);
};
