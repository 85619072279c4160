// The middle pane: one subject, as forms or as TOML.
import { button, icon, tabs } from "../controls.js";
import { find, h } from "../dom.js";
import { newItem } from "../new-item.js";
import { reviewImport } from "../start/review.js";
import { panelBoard } from "./board.js";
import { control, houseMark, labelled, typedInto } from "./fields.js";
import { findingBox, refusalBox } from "./findings.js";
import { GridEditor } from "./grid.js";
import { partList } from "./lists.js";
/** @import { Position, View } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

/** @type {Record<string, string>} */
const kindNames = {
  table: "Table", note: "Note", procedure: "Rule with steps", sheet: "Sheet", check: "Check", enum: "Set of names", record: "Record",
  values: "Shared numbers", book: "Rulebook", file: "File",
};

export class Editor {
  /** A cell that was clicked on the page, by its place among the rows that are no headings. @type {Position | null} */
  wantedCell = null;
  wantsFocus = false;
  #tab = "form";
  #drawn = "";

  /** @param {Workspace} w */
  constructor(w) {
    this.w = w;
    this.grid = new GridEditor(w);
  }

  /** Ends any typing. */
  leave() {
    this.grid.stopEditing();
    this.w.saver.settle();
  }

  render() {
    const { view, outline } = this.w;
    const isEmpty = outline !== null && !view && !this.w.saver.queue.length;
    return h("main", { class: "editor" }, isEmpty && this.#welcome(), view && h("article", { "data-kind": view.kind }, this.#head(view), this.#body(view)));
  }

  afterDrawing() {
    const { w } = this;
    if (w.view?.subject !== this.#drawn) find(".editor")?.scrollTo(0, 0);
    this.#drawn = w.view?.subject ?? "";
    if (w.isCurrent && (this.wantedCell || this.wantsFocus) && !w.saver.queue.length) {
      if (w.view?.grid) this.grid.reach(this.wantedCell);
      find(".cursor, .editor textarea")?.focus();
      this.wantedCell = null;
      this.wantsFocus = false;
    }
    this.grid.afterDrawing();
  }

  #welcome() {
    const { w } = this;
    return h("div", { class: "empty" }, icon("table"), h("h2", {}, "Add your first table"),
      h("p", {}, "Paste one from a book or a spreadsheet, drop a file on this page, or type one into a grid."),
      h("div", { class: "buttons" },
        button([icon("paste"), "Paste tables"], () => reviewImport({ text: "" }, null, (tables) => w.import(tables)), { class: "primary" }),
        button([icon("plus"), "New table"], () => newItem(w)), button("New note", () => newItem(w, "note"))));
  }

  /** @param {View} view */
  #head(view) {
    const { w } = this;
    const title = this.#tab === "form" ? view.fields?.find((field) => field.key === "title") : undefined;
    const isItem = !view.subject.startsWith(":");
    const chooseTab = (/** @type {string} */ tab) => {
      this.leave();
      this.#tab = tab;
      w.draw();
    };
    return h("header", {},
      h("div", { class: "kind" }, h("span", {}, kindNames[view.kind], isItem && h("code", { title: "Its id, by which other items name it" }, view.subject)),
        view.kind !== "file" && tabs(["form", "Edit", "toml", "TOML"], this.#tab, chooseTab)),
      h("h2", {}, title ? control(w, view.subject, title) : view.title),
      title?.was !== undefined && houseMark(title.was || title.hint || "", () => w.saver.do(view.subject, [{ do: "field", key: "title", text: title.was }])));
  }

  /** @param {View} view */
  #body(view) {
    const { w } = this;
    const act = (/** @type {string} */ verb) => () => w.saver.do(view.subject, [{ do: verb }]);
    if (view.kind === "file" || this.#tab === "toml" && !view.damaged) return this.#toml(view);
    if (view.damaged) {
      return h("div", { class: "finding error" }, h("p", {}, `The file ${view.file} has a slip, which must be mended first.`),
        h("div", { class: "buttons" }, button("Show me", () => w.open(`:file/${view.file}`))));
    }
    if (view.removed) return h("p", { class: "was" }, "Your house rules take this out of the game. ", button("Put it back", act("reset"), { class: "link" }));
    const fields = view.fields?.filter((field) => field.key !== "title") ?? [];
    const isBelow = (/** @type {string} */ key) => key === "assumed" || key.startsWith("notes") || key === "text" && view.kind !== "note";
    const slots = (/** @type {boolean} */ below) => fields.filter((field) => isBelow(field.key) === below).map((field) => labelled(w, view, field));
    const isItem = !view.subject.startsWith(":");
    return h("div", { class: "form", "data-key": view.subject },
      view.bases && h("p", { class: "hint" }, "What you change here becomes a house rule, and can be put back."),
      view.kind === "values" && h("p", { class: "hint" }, "Change a number here, and every rule and sentence that uses it follows. In any text, {= name} prints one."),
      view.findings?.filter((finding) => !finding.cell && (!finding.field || finding.field === "title")).map((finding) => findingBox(finding, w)),
      h("div", { class: "slots", "data-key": "above" }, slots(false)),
      view.grid && this.grid.render(view, view.grid),
      view.kind === "table" && !view.grid && h("p", { class: "hint" }, "This table has no rows to edit here. You can change it under TOML."),
      view.lists?.map((list) => partList(w, view, list)),
      view.board && panelBoard(w, view, view.board),
      h("div", { class: "slots", "data-key": "below" }, slots(true), isItem && view.kind !== "sheet" && w.side.page.whereIs(view.subject)),
      isItem && h("footer", { class: "buttons" },
        view.house && button("Put all of it back", act("reset")),
        button([icon("bin"), view.bases ? "Take it out of the game" : "Delete it"], act("delete"), { class: "quiet" })));
  }

  /** @param {View} view */
  #toml(view) {
    const { w } = this;
    const typed = typedInto(w, view.subject, "toml", view.toml, (text) => ({ do: "toml", text }));
    return h("div", { class: "toml" },
      h("p", { class: "hint" }, view.bases ? "Your house rules for it, in " : "As it stands in ", h("code", {}, view.file), ". ",
        view.toml && !view.damaged && button("Line up its columns", () => w.saver.do(view.subject, [{ do: "tidy" }]), { class: "link" })),
      refusalBox(w, "toml"),
      view.findings?.map((finding) => findingBox(finding, w, true)),
      // A slip is kept on show until it is mended or the user moves on, so leaving the field ends nothing.
      h("textarea", { ...typed, onblur: undefined, onkeydown: undefined, class: "code", "aria-label": "TOML", wrap: "off", spellcheck: "false", placeholder: view.bases && `[patch.${view.subject}]` }),
      view.baseToml && [h("h3", {}, "In the game"), h("pre", { tabindex: 0 }, view.baseToml)]);
  }
}
