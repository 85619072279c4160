// Adding, moving and taking out the rows and columns of a grid, at its current cell.
/** @import { GridEditor } from "./grid.js" */

/** @template T @param {T[]} list @param {number} from @param {number} to */
function shift(list, from, to) {
  list.splice(to, 0, ...list.splice(from, 1));
}

/** @param {GridEditor} g @param {"insertRow" | "insertHeading"} verb */
export function insertRow(g, verb = "insertRow") {
  const { rows, sorted } = g.data;
  const row = sorted ? rows.length : Math.min(g.at.row + Number(verb === "insertRow"), rows.length);
  g.act(sorted ? [] : [{ do: verb, row: Math.max(row, 0) }]); // a row that finds its own place is typed in the last line
  if (!sorted) rows.splice(row, 0, g.blankRow());
  g.moveTo(Math.max(row, 0), 0);
}

/** @param {GridEditor} g */
export function removeRows(g) {
  const top = Math.max(g.selection.top, 0);
  const gone = g.data.rows.splice(top, g.selection.bottom - top + 1);
  g.act(gone.map((_, i) => ({ do: "removeRow", row: top + i })).reverse());
  g.moveTo(top, g.at.column);
}

/** @param {GridEditor} g @param {number} by */
export function moveRow(g, by) {
  const { row, column } = g.at;
  if (!g.data.rows[row] || !g.data.rows[row + by]) return;
  g.act([{ do: "moveRow", row, to: row + by }]);
  shift(g.data.rows, row, row + by);
  g.moveTo(row + by, column);
}

/** @param {GridEditor} g */
export function insertColumn(g) {
  const { columns, rows } = g.data;
  const column = Math.max(g.at.column, columns.findLastIndex(({ role }) => role === "key")) + 1;
  g.act([{ do: "insertColumn", column }]);
  columns.splice(column, 0, { text: "New column", role: "cell" });
  for (const { cells } of rows) cells.splice(column, 0, { text: "" });
  g.moveTo(-1, column);
}

/** @param {GridEditor} g */
export function removeColumn(g) {
  const { row, column } = g.at;
  g.act([{ do: "removeColumn", column }]);
  if (g.data.columns.length > 1) for (const list of [g.data.columns, ...g.data.rows.map(({ cells }) => cells)]) list.splice(column, 1);
  g.moveTo(row, column);
}

/** @param {GridEditor} g @param {number} by */
export function moveColumn(g, by) {
  const { row, column } = g.at;
  if (!canMoveColumn(g, by)) return;
  g.act([{ do: "moveColumn", column, to: column + by }]);
  for (const list of [g.data.columns, ...g.data.rows.map(({ cells }) => cells)]) shift(list, column, column + by);
  g.moveTo(row, column + by);
}

/** @param {GridEditor} g @param {number} by */
export function canMoveColumn(g, by) {
  return [0, by].every((offset) => ["cell", "computed"].includes(g.data.columns[g.at.column + offset]?.role));
}
