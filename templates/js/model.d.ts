// A rulebook as emit/js serialises it, and the values that the runtime works with.
// Enums, tables, procedures, dice and strips are named by their positions in the Book.

export interface Book {
  enums: Enum[];
  tables: Table[];
  procedures: Procedure[];
  dice: Dice[];
  strips: Strip[];
  values: { id: string; type: Type; value: Literal }[];
}

export interface Enum { id: string; ids: string[]; labels: string[] }

export type Type =
  | { kind: "nothing" | "int" | "bool" | "text" | "dice" | "fraction" | "chance" | "mixed" }
  | { kind: "enum" | "row" | "record"; of: number }
  | { kind: "list"; item: Type };

/** A whole number: a string where a JavaScript number would round it. */
export type Whole = number | string;

/** A value in JSON. */
export type Literal =
  | null | boolean | number | string | Literal[] | Braced
  | { int: string } | { n: Whole; d: Whole; says?: string } | { dice: number } | { row: number; key: Literal };

/** An empty cell is null. An int or an enum value is a bigint, and a list or a record is an array. */
export type Value = null | boolean | bigint | string | Value[] | Braced | Fraction | Dice | Row;

/** In lowest terms, with d above 0. */
export interface Fraction { n: bigint; d: bigint; says?: string }
export interface Row { row: number; key: Value }
export interface Dice { text: string; identity: string; says?: string; cost: number; expr: Expr }

/** Text that has rolls in it. */
export interface Braced { text: string; parts: Part[] }
export type Part = string | Reference | { chance: Literal; then: Part[] };
export interface Reference { dice?: number; strip?: number; distinct?: boolean }

/** The cells among which a reference rolls, each as its row and its column. */
export interface Strip { table: number; name?: string; axis: Axis; places: [number, number][]; weights?: number[] }

export interface Table {
  id: string;
  title?: string;
  /** The keys down, and in a matrix then the key across. */
  axes: Axis[];
  matrix?: boolean;
  /** Only where there are several keys down. */
  index?: Index;
  columns: Column[];
  rows: Literal[][];
}

/** On a sheet, says has the words of the cells, row after row, where they are not the plain ones. */
export interface Column { id: string; label?: string; type: Type; says?: string[] }
export interface Index { axis: Axis; next?: Index[]; rows?: number[] }

export interface Axis {
  id?: string;
  label?: string;
  unit?: string;
  type: Type;
  /** Of a rolled key. */
  dice?: number;
  count: number;
  /** Of ranges: low, high and position, rising. Other axes have keys. */
  spans?: [Whole, Whole, number][];
  keys?: Literal[];
  thresholds?: boolean;
  openBelow?: boolean;
  /** The same keys as numbers, where the names are ranges or ratios. */
  numbers?: Axis;
}

export interface Procedure {
  id: string;
  title?: string;
  isRecord?: boolean;
  /** In the body of a loop, the path of its steps. */
  within?: string;
  cost: number;
  inputs: Input[];
  steps: Step[];
  outputs: number[];
  worded?: boolean;
}

export interface Input { id: string; label?: string; unit?: string; type: Type; min?: Literal; max?: Literal; default?: Literal }
export interface Step { id: string; type: Type; expr: Expr; hidden?: boolean; label?: string; sentence?: string }

export interface Die { sides: number; low?: number; faces?: number[]; explode?: boolean }
export type Keep = "kh" | "kl" | "dh" | "dl";

/** How a key of a table is given. It stretches if a number that no key holds takes the key below it, or else the first. */
export interface Key { axis: number; numbers?: boolean; stretches?: boolean; shifts?: boolean }
export interface Pick { node: "pick"; of: number; keys: Key[]; args: Expr[]; rolled?: boolean }
export interface Throw { node: "throw"; x: Expr; sides?: Expr; kept?: Expr; die: Die; keep?: Keep }
export interface Again { node: "again"; op: string; x?: Expr; most?: Expr; body: Expr; slot: number; test: Expr; cost: number; zero: Literal }
export interface Draw { node: "draw"; x: Expr; of: number; rows: Literal[]; cards: number[]; cost: number }
export interface Loop { node: "loop"; most?: Expr; args: Expr[]; of: number; test?: Expr }

export type Expr =
  | { node: "const"; value: Literal }
  | { node: "local"; slot: number }
  | { node: "fail"; text: string }
  | { node: "unary"; op: string; x: Expr }
  | { node: "chain"; x: Expr; links: { op: string; y: Expr; last?: number }[] }
  | { node: "if"; test: Expr; x: Expr; y: Expr }
  | { node: "chance" | "roll" | "key" | "has" | "expand"; x: Expr }
  | { node: "filled"; x: Expr; text: string }
  | { node: "field"; x: Expr; slot: number; of?: number }
  | { node: "list"; args: Expr[] }
  | { node: "repeat"; op: string; x: Expr; body: Expr; cost: number; zero: Literal }
  | { node: "map" | "filter"; x: Expr; slot: number; body: Expr; cost: number }
  | { node: "fold"; op: string; x: Expr; y?: Expr; zero: Literal }
  | { node: "call"; of: number; inputs: number[]; args: Expr[] }
  | Pick | Throw | Again | Draw | Loop;

export interface Roller { intN(n: number): number }

/** Follows a roll, to tell of it. */
export interface Witness {
  threw(die: Die, numbers: number[], kept: number[]): void;
  chanced(chance: Fraction, face: number): void;
  /** The column is -1 for a whole row. */
  found(table: Table, totals: Value[], row: number, column: number, name?: string): void;
  entered(procedure: Procedure, args: Value[]): void;
  beganRound(body: Procedure, state: Value[]): void;
  stepping(step: Step): void;
  stepped(step: Step, value: Value): void;
  left(procedure: Procedure): void;
}

/** One roll: its book, its dice, and the work that it may yet do. */
export interface Machine { book: Book; throw(die: Die): number; budget: number; witness?: Witness }
