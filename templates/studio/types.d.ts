// What the program sends and takes. The Go types of the same names, under compiler/internal/command/studio, say more.

export interface Shelf { folder: string; opened: string; rulebooks: Spine[]; games: Spine[]; formats: string[] }
export interface Spine { path: string; title: string; base: string; items: number }

export interface Outline { title: string; base: string; entries: Entry[] }
export interface Entry { subject: string; kind: string; title: string; house?: boolean; removed?: boolean; errors?: number; warnings?: number }

export interface View {
  subject: string; kind: string; title: string; revision: string; file: string; toml: string; baseToml?: string;
  bases: boolean; house: boolean; removed: boolean; damaged: boolean;
  fields: Field[] | null; grid?: Grid; lists?: List[]; board?: Board; findings: Finding[] | null;
}
export interface Field { key: string; label: string; hint?: string; control?: string; choices?: string[]; text: string; was?: string }
export interface List { key: string; title: string; noun: string; parts: Part[] | null; removed?: Removal[] }
export interface Part { key: string; label?: string; depth?: number; fields: Field[]; added?: boolean; fixed?: boolean }
export interface Removal { key: string; name: string }
export interface Board { panels: Panel[]; hasPanels: boolean; canArrange: boolean }
export interface Panel { title: string; items: string[] }

export interface Grid { columns: Column[]; rows: Row[]; removed?: Removal[]; rolled: boolean; sorted: boolean; list: boolean }
export interface Cell { text: string; was?: string; added?: boolean }
export interface Column extends Cell { role: string; fields?: Field[] }
export interface Row { cells: Cell[]; heading?: boolean; chance?: string; share?: number }
export interface Position { row: number; column: number }

export interface Finding { severity: string; message: string; hint?: string; line?: number; cell?: Position; field?: string; repairs?: Repair[] }
export interface Repair { label: string; actions: Action[] }

export interface Action {
  do: string; subject?: string; key?: string; text?: string; row?: number; column?: number; to?: number;
  cells?: string[][]; panels?: Panel[]; changes?: FileChange[]; import?: Import;
}
export interface FileChange { file: string; from: string; to: string }
export interface EditRequest { subject: string; revision: string; amend: FileChange[]; actions: Action[] }
export interface Outcome { subject: string; revision: string; undo: FileChange[] | null; conflict: boolean; theirs: string; refusal: string }

export interface Upload { name: string; data: string }
export interface Import { files: Upload[]; pasted?: boolean; readings: Record<string, string>; titles: Record<string, string>; leftOut: Record<string, boolean> }
export interface Review { tables: Reviewed[]; findings: Finding[] | null }
export interface Reviewed { place: string; title: string; reading: string; doubt?: string; choices?: string[]; grid: Grid | null; rows: number; findings: Finding[] | null }

export interface Shown {
  sheets: { id: string; title: string }[]; setup: View | null; pages: Panel[]; page: number;
  drawing: Drawing | null; draft: boolean; findings: Finding[] | null;
}
export type Rect = [number, number, number, number];
export interface Drawing {
  width: number; height: number; items: Placed[];
  boxes: { at: Rect; color: string; radius?: number; outline?: number }[];
  pictures: { at: Rect; asset: string }[];
  texts: { at: Rect; text: string; color: string; font: string; bold?: boolean; italic?: boolean }[];
}
export interface Placed { at: Rect; id: string; cells: (Position & { at: Rect })[] }
export interface Download { name: string; data: string | null; draft: boolean; findings: Finding[] }

export interface Trial { item: string; inputs: Record<string, string>; output: string; against: string; outcome: string }
export interface TrialForm { inputs: Input[]; outputs: string[]; output: string }
export interface Input { key: string; label: string; control: string; choices?: string[]; text: string; plots: boolean }
export interface Chart { title: string; bars: Bar[]; chance: boolean; note?: string }
export interface Bar { label: string; case?: string; before?: Amount; after?: Amount }
export interface Amount { value: number; text: string }
export interface Effect { item: string; chart: Chart; requests: Trial[] | null }

type About<Ask> = { book: string; ask: Ask };

/** Each call, with what it takes and what it gives. */
export interface Calls {
  shelf: [object, Shelf];
  begin: [{ title: string; game?: string; paper?: string; copy?: string }, string];
  review: [Import, Review];
  quit: [object, boolean];
  edit: [About<EditRequest>, Outcome];
  pulse: [About<object>, string];
  view: [About<string>, { version: string; outline: Outline; view: View | null }];
  page: [About<{ sheet: string; page: number; item: string }>, Shown];
  download: [About<{ sheet: string; format: string }>, Download];
  form: [About<Trial>, TrialForm | null];
  roll: [About<Trial>, string[]];
  odds: [About<Trial>, Chart[] | null];
  effects: [About<object>, Effect[]];
}
