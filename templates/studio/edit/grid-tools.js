// The buttons above a grid, and what is said of its current cell below it.
import { button, icon, iconButton } from "../controls.js";
import { h } from "../dom.js";
import { houseMark, labelled, removedNames } from "./fields.js";
import { canMoveColumn, insertColumn, insertRow, moveColumn, moveRow, removeColumn, removeRows } from "./grid-shape.js";
/** @import { View } from "../types.js" */
/** @import { GridEditor } from "./grid.js" */

/** @param {GridEditor} g @param {View} view */
export function gridTools(g, view) {
  const { rows, columns, sorted, list } = g.data;
  const { row, column } = g.at;
  return h("div", { class: "tools" },
    h("div", { role: "group", "aria-label": "Row" },
      button([icon("plus"), "Row"], () => insertRow(g), { class: "quiet", title: "Add a row below (Ctrl+Enter)" }),
      iconButton("up", "Move the row up (Alt+↑)", () => moveRow(g, -1), { disabled: sorted || !rows[row] || !rows[row - 1] }),
      iconButton("down", "Move the row down (Alt+↓)", () => moveRow(g, 1), { disabled: sorted || !rows[row] || !rows[row + 1] }),
      iconButton("bin", "Take out the row (Ctrl+Delete)", () => removeRows(g), { disabled: !rows[row] })),
    !list && h("div", { role: "group", "aria-label": "Column" },
      button([icon("plus"), "Column"], () => insertColumn(g), { class: "quiet", title: "Add a column to the right" }),
      iconButton("left", "Move the column left (Alt+←)", () => moveColumn(g, -1), { disabled: !canMoveColumn(g, -1) }),
      iconButton("right", "Move the column right (Alt+→)", () => moveColumn(g, 1), { disabled: !canMoveColumn(g, 1) }),
      iconButton("bin", "Take out the column", () => removeColumn(g), { disabled: columns[column].role === "key" })),
    !list && !view.bases && button([icon("plus"), "Heading"], () => insertRow(g, "insertHeading"), { class: "quiet", title: "Add the heading of a section above this row" }));
}

/** @param {GridEditor} g @param {View} view */
export function cellDetails(g, view) {
  const { w, at } = g;
  const { was } = g.cell(at);
  const column = g.data.columns[at.column];
  return h("div", { class: "details" },
    was !== undefined && houseMark(was, () => g.write(at, [[was]])),
    removedNames(w, view.subject, g.data.removed),
    h("p", { class: "hint", id: "grid-keys" }, column.role === "computed" && at.row >= 0
      ? "A formula works out this column, so it follows the others."
      : "Type to replace a cell, or press Enter to change it. Cells from a spreadsheet can be pasted. Esc leaves the grid."),
    column.fields && h("details", {}, h("summary", {}, `Settings of the column ${column.text}`),
      h("div", { class: "slots", "data-key": at.column }, column.fields.map((field) => labelled(w, view, field, { do: "column", column: at.column })))));
}
