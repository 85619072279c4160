// Makes the calls that come on standard input, one a line, and prints what each gives, with the dice that it threw.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** @type {(key: string, value: unknown) => unknown} */
const readBig = (_, value) => typeof value === "string" && value.startsWith("bigint ") ? BigInt(value.slice(7)) : value;

/** @type {(key: string, value: unknown) => unknown} */
const writeBig = (_, value) => typeof value === "bigint" ? `bigint ${value}` : value;

const replies = [];
for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const { book, item, method, seed, args } = JSON.parse(line, readBig);
  const rules = await import(pathToFileURL(`${book}/rules.js`).href), source = rules.seeded(seed);
  let thrown = 0, digest = 0;
  const dice = {
    /** @param {number} sides */
    intN(sides) {
      const at = source.intN(sides);
      thrown++;
      digest = (digest * 31 + sides * 7 + at) % 1000000007;
      return at;
    },
  };
  let reply;
  try {
    const value = method === "lookup" ? rules.tables[item].lookup(...args) : (method ? rules.tables[item][method] : rules.procedures[item])(dice, ...args);
    reply = JSON.stringify(value, writeBig);
  } catch (error) {
    reply = error instanceof rules.RuleError ? JSON.stringify(`${Object(error).code}: ${Object(error).message}`) : JSON.stringify(String(error));
  }
  replies.push(`{"gives":${reply},"thrown":${thrown},"digest":${digest}}`);
}
console.log(replies.join("\n"));
