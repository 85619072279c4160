// A table as a spreadsheet. One text area lies over the current cell and always has the focus, so that typing,
// input methods and the clipboard work as the browser knows them. Row -1 is the heads, and the row past the last is for a new one.
import { find, h } from "../dom.js";
import { toBlock, toText } from "./clipboard.js";
import { gridKey } from "./grid-keys.js";
import { gridTable } from "./grid-table.js";
import { cellDetails, gridTools } from "./grid-tools.js";
/** @import { Action, Cell, Grid, Position, View } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

/** @param {number} n @param {number} least @param {number} most */
const clamp = (n, least, most) => Math.max(least, Math.min(n, most));

export class GridEditor {
  /** What is shown. Each edit is made here too, without waiting for the program. @type {Grid} */
  data = { columns: [], rows: [], rolled: false, sorted: false, list: false };
  subject = "";
  at = { row: 0, column: 0 };
  /** The other corner of the selection. */
  anchor = this.at;
  /** The column to which Enter returns after a run of Tabs. */
  homeColumn = 0;
  /** @type {{ text: string, was: string, key: string, isNew: boolean, keepsArrows: boolean } | null} */
  editing = null;
  #hasMoved = false;
  /** The key of a row that has been given new numbers, and may turn up elsewhere. */
  #followed = "";

  /** @param {Workspace} w */
  constructor(w) {
    this.w = w;
  }

  get isEditing() {
    return this.editing !== null;
  }

  /** @param {Position} at @returns {Cell} */
  cell({ row, column }) {
    return (row < 0 ? this.data.columns[column] : this.data.rows[row]?.cells[column]) ?? { text: "" };
  }

  /** @param {Position} at */
  canEdit({ row, column }) {
    const { role } = this.data.columns[column];
    return row < 0 ? role !== "weight" && role !== "extra" : role !== "computed" && !(this.data.rows[row]?.heading && column > 0);
  }

  get selection() {
    const { at, anchor } = this;
    return { top: Math.min(at.row, anchor.row), bottom: Math.max(at.row, anchor.row), left: Math.min(at.column, anchor.column), right: Math.max(at.column, anchor.column) };
  }

  /** @param {number} row @param {number} column */
  moveTo(row, column, isExtending = false) {
    this.stopEditing();
    row = clamp(row, -1, this.data.rows.length);
    this.at = { row, column: this.data.rows[row]?.heading ? 0 : clamp(column, 0, this.data.columns.length - 1) };
    if (!isExtending) this.anchor = this.at;
    this.homeColumn = this.at.column;
    this.#hasMoved = true;
    this.w.draw();
  }

  /** Goes to a cell of the printed table, or with none to the first that is to be filled in. @param {Position | null} printed */
  reach(printed) {
    const { rows, columns, list } = this.data;
    const positions = rows.flatMap((row, i) => (row.heading ? [] : [i]));
    if (printed) this.moveTo(positions[printed.row] ?? -1, list ? 0 : printed.column);
    else this.moveTo(0, this.data.rolled ? columns.findIndex((column) => column.role !== "key") : 0);
  }

  /** @param {boolean} keepsArrows for the caret, as after F2; otherwise they leave the cell */
  startEditing(keepsArrows) {
    if (this.editing || !this.canEdit(this.at)) return;
    const { text } = this.cell(this.at);
    this.editing = { text, was: text, key: this.#keyOf(this.at.row), isNew: this.at.row === this.data.rows.length, keepsArrows };
    this.anchor = this.at;
    if (keepsArrows) this.#cursor()?.setSelectionRange(text.length, text.length);
    this.w.draw();
  }

  stopEditing() {
    if (!this.editing) return;
    this.#followed = this.#keyOf(this.at.row);
    this.editing = null;
    this.w.saver.settle();
    this.w.refresh();
    this.w.draw();
  }

  cancelEditing() {
    if (this.editing?.isNew) this.data.rows.length = this.at.row;
    else if (this.editing) this.cell(this.at).text = this.editing.was;
    this.w.saver.cancel();
    this.stopEditing();
  }

  /** In a grid whose rows find their own places, a row is known by its key. @param {number} row */
  #keyOf(row) {
    const isSingle = this.data.columns[1]?.role !== "key";
    return this.data.sorted && isSingle ? this.data.rows[row]?.cells[0].text ?? "" : "";
  }

  /** @param {string} text */
  #typed(text) {
    this.startEditing(false);
    if (!this.editing) return this.w.draw();
    const { row, column } = this.at;
    this.editing.text = text;
    this.#show(this.at, text);
    const action = row < 0 ? { do: "column", column, key: "name", text } : { do: "cells", row, column, key: this.editing.key, cells: [[text]] };
    this.w.saver.type(this.subject, "cell", text, action);
  }

  /** @param {Position} at @param {string} text */
  #show(at, text) {
    while (this.data.rows.length <= at.row) this.data.rows.push(this.blankRow());
    this.cell(at).text = text;
  }

  blankRow() {
    return { cells: this.data.columns.map(() => ({ text: "" })) };
  }

  /** @param {Action[]} actions @param {string} [typed] */
  act(actions, typed) {
    this.stopEditing();
    this.#followed = "";
    this.w.saver.do(this.subject, actions, typed);
    this.#cursor()?.focus({ preventScroll: true });
  }

  /** Writes a block with its top left corner at a cell, and adds the rows and columns that it needs. @param {Position} corner @param {string[][]} block */
  write({ row, column }, block) {
    const { columns } = this.data;
    /** @type {Action[]} */
    const actions = [];
    const width = block.reduce((widest, cells) => Math.max(widest, cells.length), 0);
    while (columns.length < column + width) {
      actions.push({ do: "insertColumn", column: columns.length });
      columns.push({ text: "", role: "cell" });
      for (const { cells } of this.data.rows) cells.push({ text: "" });
    }
    block.forEach((cells, i) => cells.forEach((text, j) => {
      const at = { row: row + i, column: column + j };
      if (!this.canEdit(at)) return;
      if (at.row < 0 && text && text !== this.cell(at).text) actions.push({ do: "column", column: at.column, key: "name", text });
      this.#show(at, text);
    }));
    const cells = row < 0 ? block.slice(1) : block;
    if (cells.length) actions.push({ do: "cells", row: Math.max(row, 0), column, cells });
    this.act(actions, toText(block));
  }

  /** @param {(at: Position) => string} textAt */
  selected(textAt) {
    const { top, bottom, left, right } = this.selection;
    const rows = Math.min(bottom, this.data.rows.length - 1) - top + 1;
    return Array.from({ length: rows }, (_, i) => Array.from({ length: right - left + 1 }, (_, j) => textAt({ row: top + i, column: left + j })));
  }

  /** @param {(at: Position) => string} textAt */
  fill(textAt) {
    const block = this.selected(textAt);
    if (block.length) this.write({ row: this.selection.top, column: this.selection.left }, block);
  }

  /** @param {ClipboardEvent} event */
  #copy(event) {
    if (this.editing) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", toText(this.selected((at) => this.cell(at).text)));
    if (event.type === "cut") this.fill(() => "");
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (this.editing && !text.includes("\t") || !text) return;
    event.preventDefault();
    const block = toBlock(text);
    const { top, bottom, left, right } = this.selection;
    if (block.length === 1 && block[0].length === 1 && (top < bottom || left < right)) this.fill(() => block[0][0]);
    else this.write({ row: top, column: left }, block);
  }

  /** @param {View} view @param {Grid} grid */
  #take(view, grid) {
    if (view.subject !== this.subject) {
      this.subject = view.subject;
      this.at = this.anchor = { row: 0, column: 0 };
      this.#followed = "";
    } else if (grid === this.data || this.editing && grid.sorted && (this.data.columns[this.at.column].role === "key" || grid.rows[this.at.row]?.cells[0].text !== this.editing.key)) {
      return; // the row must not move away from under what is typed
    }
    const followed = this.#followed ? this.data.rows.findIndex((row) => row.cells[0].text === this.#followed) : -1;
    const moved = followed === this.at.row ? grid.rows.findIndex((row) => row.cells[0].text === this.#followed) : -1;
    this.data = grid;
    this.#followed = "";
    if (moved >= 0) this.at = this.anchor = { row: moved, column: this.at.column };
    const inside = (/** @type {Position} */ at) => ({ row: Math.min(at.row, grid.rows.length), column: Math.min(at.column, grid.columns.length - 1) });
    this.at = inside(this.at);
    this.anchor = inside(this.anchor);
  }

  /** @param {View} view @param {Grid} grid */
  render(view, grid) {
    this.#take(view, grid);
    const { row, column } = this.at;
    const head = this.data.columns[column].text;
    return h("section", { class: "grid" },
      gridTools(this, view),
      h("div", { class: "cells" },
        gridTable(this, this.data === grid ? view.findings ?? [] : []),
        h("textarea", {
          class: this.editing ? "cursor editing" : "cursor", rows: 1, spellcheck: "false", shows: this.editing?.text ?? this.cell(this.at).text,
          "aria-label": row < 0 ? `Head of column ${column + 1}` : `${head}, ${row === this.data.rows.length ? "new row" : `row ${row + 1}`}`,
          "aria-describedby": "grid-keys", readonly: !this.canEdit(this.at),
          oninput: (event) => this.#typed(event.target.value), onkeydown: (event) => gridKey(this, event),
          onfocus: () => this.w.draw(), onblur: () => document.hasFocus() && this.stopEditing(),
          oncopy: (event) => this.#copy(event), oncut: (event) => this.#copy(event), onpaste: (event) => this.#paste(event),
        })),
      cellDetails(this, view));
  }

  #cursor() {
    return /** @type {HTMLTextAreaElement | null} */ (find(".cursor"));
  }

  afterDrawing() {
    const cursor = this.#cursor();
    const cell = find(".cells .current");
    if (!cursor || !cell) return;
    Object.assign(cursor.style, { left: `${cell.offsetLeft}px`, top: `${cell.offsetTop}px`, width: `${cell.offsetWidth}px`, minHeight: `${cell.offsetHeight}px` });
    if (!this.editing && document.activeElement === cursor) cursor.select(); // so that typing replaces it
    if (this.#hasMoved) cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#hasMoved = false;
  }
}
