// Draws the cells of a grid, with each finding under its row.
import { button } from "../controls.js";
import { classes, find, h } from "../dom.js";
import { findingBox, refusalBox } from "./findings.js";
/** @import { Finding, Position, Row } from "../types.js" */
/** @import { GridEditor } from "./grid.js" */

/** A longer table is shown so many rows at a time, to keep typing quick. */
const rowsAtOnce = 120;

/** @param {GridEditor} g @param {Position} at @param {Finding[]} findings of its row */
function cell(g, at, findings) {
  const { row, column } = at;
  const { text, was, added } = g.cell(at);
  const { top, bottom, left, right } = g.selection;
  const { columns, rows } = g.data;
  const severity = findings.find((finding) => finding.cell?.column === column)?.severity;
  const isSelected = row >= top && row <= bottom && column >= left && column <= right;
  return h(row < 0 ? "th" : "td", {
    "data-key": column, "data-at": `${row} ${column}`, colspan: rows[row]?.heading && columns.length,
    class: classes({
      [`role-${columns[column].role}`]: true, current: row === g.at.row && column === g.at.column, selected: isSelected && (top < bottom || left < right),
      house: was !== undefined || added, [severity ?? ""]: severity,
    }),
    onmousedown: (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      g.moveTo(row, column, event.shiftKey);
      find(".cursor")?.focus({ preventScroll: true });
    },
    onmouseenter: (/** @type {MouseEvent} */ event) => event.buttons === 1 && !g.editing && g.moveTo(row, column, true),
    ondblclick: () => g.startEditing(true),
  }, h("span", {}, text), was !== undefined && h("del", { title: "In the game" }, was), row === rows.length && column === 0 && h("i", {}, "New row"));
}

/** @param {Row | undefined} row @param {number} most */
function chance(row, most) {
  return h("td", { class: "chance", style: { "--share": String((row?.share ?? 0) / most) } }, row?.chance);
}

/** @param {GridEditor} g @param {Finding[]} findings */
export function gridTable(g, findings) {
  const { columns, rows, rolled } = g.data;
  const width = columns.length + Number(rolled);
  const most = rows.reduce((largest, row) => Math.max(largest, row.share ?? 0), Number.MIN_VALUE);
  const from = Math.floor(Math.max(Math.min(g.at.row, rows.length - 1), 0) / rowsAtOnce) * rowsAtOnce;
  const to = from + rowsAtOnce < rows.length ? from + rowsAtOnce : rows.length + 1;

  /** @param {number} row */
  function lines(row) {
    const own = findings.filter((finding) => finding.cell?.row === row);
    const boxes = [row === g.at.row && refusalBox(g.w, "cell"), ...own.map((finding) => findingBox(finding, g.w))].filter(Boolean);
    return [
      h("tr", { "data-key": row, class: classes({ heading: rows[row]?.heading, fresh: row === rows.length }) },
        (rows[row]?.heading ? [0] : [...columns.keys()]).map((column) => cell(g, { row, column }, own)),
        rolled && (row < 0 ? h("th", { class: "chance" }, "Chance") : chance(rows[row], most))),
      boxes.length > 0 && h("tr", { class: "said", "data-key": `${row} said` }, h("td", { colspan: width }, boxes)),
    ];
  }

  /** @param {string} label @param {number} row */
  const jump = (label, row) => h("tr", { class: "said", "data-key": label }, h("td", { colspan: width }, button(label, () => g.moveTo(row, g.at.column), { class: "link" })));
  const elsewhere = findings.find(({ cell }) => cell && cell.row >= 0 && (cell.row < from || cell.row >= to))?.cell;
  return h("table", {},
    h("thead", {}, lines(-1)),
    h("tbody", {},
      elsewhere && jump(`Go to what is wrong in row ${elsewhere.row + 1}`, elsewhere.row),
      from > 0 && jump(`Show the rows before ${from + 1}`, from - 1),
      Array.from({ length: to - from }, (_, i) => lines(from + i)).flat(),
      to <= rows.length && jump(`Show rows ${to + 1} to ${Math.min(to + rowsAtOnce, rows.length)}, of ${rows.length}`, to)));
}
