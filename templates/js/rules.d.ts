/** A source of dice: intN(n) gives a whole number from 0 to n - 1. */
export interface Roller {
  intN(n: number): number;
}

/** The dice of `tablec roll --seed`. */
export function seeded(seed: number | bigint): Roller;

/** Why a rule could not be run to its end. */
export class RuleError extends Error {
  /** As `tablec explain` knows it. */
  readonly code: "rule-failed" | "limit" | "type" | "unknown-name";
  /** The step or input at fault, with which the message starts; or "". */
  readonly where: string;
}

/** An exact fraction in lowest terms, such as "3/4" or "2". */
export type Fraction = `${bigint}` | `${bigint}/${bigint}`;

/** A number, or a fraction such as "3/4", "3:1", "1-in-6" or "25%". */
export type FractionInput = number | Fraction | `${bigint}:${bigint}` | `${bigint}-in-${bigint}` | `${number}%`;
