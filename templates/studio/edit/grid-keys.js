// The keys of a spreadsheet.
import { find } from "../dom.js";
import { insertRow, moveColumn, moveRow, removeRows } from "./grid-shape.js";
/** @import { GridEditor } from "./grid.js" */

/** @type {Record<string, [number, number]>} */
const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-15, 0], PageDown: [15, 0] };

/** @param {GridEditor} g @param {KeyboardEvent} event */
export function gridKey(g, event) {
  if (!event.isComposing && handle(g, event) !== false) event.preventDefault();
}

/** Returns false for a key that is the browser's. @param {GridEditor} g @param {KeyboardEvent} event */
function handle(g, event) {
  const { key, shiftKey, altKey } = event;
  const hasControl = event.ctrlKey || event.metaKey;
  const { row, column } = g.at;
  const [lastRow, lastColumn] = [g.data.rows.length - 1, g.data.columns.length - 1];
  if (key === "Tab") return tab(g, shiftKey ? -1 : 1);
  if (key === "Enter" && hasControl) return insertRow(g);
  if (key === "Enter") return g.editing || g.homeColumn !== column || shiftKey ? g.moveTo(row + (shiftKey ? -1 : 1), g.homeColumn) : g.startEditing(true);
  if (key === "Escape") return g.editing ? g.cancelEditing() : find(".grid .tools button:enabled")?.focus();
  if (key in steps && !g.editing?.keepsArrows) {
    const [down, across] = steps[key];
    if (altKey) return down ? moveRow(g, Math.sign(down)) : moveColumn(g, across);
    if (hasControl) return g.moveTo(down ? Math.max(down, 0) * lastRow : row, across ? across * lastColumn : column, shiftKey);
    return g.moveTo(row + down, column + across, shiftKey);
  }
  if (g.editing) return false;
  if (key === "F2") return g.startEditing(true);
  if (key === "Home") return g.moveTo(hasControl ? 0 : row, 0, shiftKey);
  if (key === "End") return g.moveTo(hasControl ? lastRow : row, lastColumn, shiftKey);
  if (key === "Delete" || key === "Backspace") return hasControl ? removeRows(g) : g.fill(() => "");
  if (key === "d" && hasControl) return g.fill((at) => g.cell({ row: g.selection.top, column: at.column }).text);
  if (key !== "a" || !hasControl) return false;
  g.moveTo(-1, 0);
  return g.moveTo(lastRow, lastColumn, true);
}

/** Goes along the row and on to the next. Past either end of the grid, Tab is the browser's. @param {GridEditor} g @param {number} by */
function tab(g, by) {
  const { at: { row, column }, homeColumn, data: { rows, columns } } = g;
  if (columns[column + by] && !rows[row]?.heading) {
    g.moveTo(row, column + by);
    g.homeColumn = Math.min(homeColumn, g.at.column);
    return true;
  }
  if (row + by < -1 || row + by > rows.length) return false;
  return g.moveTo(row + by, by > 0 ? 0 : columns.length - 1);
}
