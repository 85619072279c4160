import { RuleError, enums, procedures, seeded, tables, type Armor, type MeleeAttackResult, type Roller } from "./blackmoor/rules.js";
import * as awkward from "./awkward/rules.js";
import * as printed from "./printed/rules.js";

function expect(got: unknown, want: unknown): void {
  if (JSON.stringify(got) !== JSON.stringify(want)) throw new Error(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
}

function refused(call: () => unknown, message: string): void {
  try {
    call();
  } catch (error) {
    return expect((error as Error).message, message);
  }
  throw new Error(`no error, want ${message}`);
}

const lowest: Roller = { intN: () => 0 }, highest: Roller = { intN: n => n - 1 };
const armor: Armor = "plate";
const miss: MeleeAttackResult = procedures.melee_attack(highest, { proficiency: 7, armor });
expect([miss.hit, miss.damage + 1], [false, 1]);
expect(enums.armor.find(value => value.id === armor)?.name, "Plate");
expect(printed.tables.resist.lookup("monk", 4).both, 19);
expect(printed.tables.might.lookup(7).bonus, 1);
expect(printed.tables.wander.lookup("wood", 3).meets, "{d2} hunters");
expect(printed.tables.wander.expand(highest, "wood", 3).meets, "2 hunters");
expect(printed.tables.battle.roll(lowest, "1:1", { modifier: 2, shift: 1 }), "dr_plus");
expect(printed.tables.inn.rows()[1], { inn: "Poor", bed: 2, meal: null });
expect(awkward.values.toll, "3/2");
expect(awkward.procedures.share(lowest, { part: "1-in-4", whole: 1.5 }), { share: "3/8" });
expect(awkward.procedures.share(lowest, { part: "12.5%", whole: "-2" }), { share: "-1/4" });
expect(String(awkward.procedures.square(lowest, { n: 3037000499 }).square), "9223372030926249001");

// A program without the types is told of the same mistakes as it runs.
// @ts-expect-error: a misspelt armor
refused(() => procedures.melee_attack(seeded(1), { proficiency: 7, armor: "platte" }), `melee_attack, input armor: "platte" is not a value of armor, such as "${enums.armor[0].id}"`);
// @ts-expect-error: a missing input
refused(() => procedures.melee_attack(seeded(1), { armor }), "melee_attack, input proficiency: it must be given");
// @ts-expect-error: a misspelt input
refused(() => procedures.melee_attack(seeded(1), { proficiency: 7, armor, frontl: true }), 'melee_attack has no input "frontl"');
// @ts-expect-error: text for a number
refused(() => procedures.melee_attack(seeded(1), { proficiency: "7", armor }), 'melee_attack, input proficiency: "7" is not a whole number');
// @ts-expect-error: a missing key
refused(() => printed.tables.resist.lookup("monk"), "table resist takes calling and rank");
// @ts-expect-error: a misspelt option
refused(() => tables.hit_location.roll(lowest, { modifer: 1 }), 'a roll has no option "modifer"');
// @ts-expect-error: no dice
refused(() => tables.hit_location.roll(), "the first argument is the dice: seeded(42), or anything with intN(n)");
// @ts-expect-error: a table that is not rolled
expect(tables.armor.roll, undefined);

refused(() => procedures.melee_attack(lowest, { proficiency: 7.5, armor }), "melee_attack, input proficiency: 7.5 is not a whole number");
refused(() => awkward.procedures.strike(lowest, { harm: "lots" }), 'strike, input harm: "lots" is not dice such as "2d6+1"');
refused(() => printed.tables.beast.roll({ intN: n => n }), "intN(2) gave 2, not a whole number from 0 to 1");
try {
  procedures.melee_attack(lowest, { proficiency: 21, armor });
  throw new Error("21 was accepted");
} catch (error) {
  expect(error instanceof RuleError && [error.code, error.where], ["type", "melee_attack, input proficiency"]);
}
