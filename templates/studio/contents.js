// The list of all that a rulebook has.
import { button, counted, icon } from "./controls.js";
import { classes, find, h, morph } from "./dom.js";
import { draggable } from "./dragging.js";
import { newItem } from "./new-item.js";
import { reviewImport } from "./start/review.js";
/** @import { Entry } from "./types.js" */
/** @import { Workspace } from "./workspace.js" */

/** Past this many, the search is the way to find one. */
const mostListed = 2000;

const groups = [
  { title: "Tables and rules", kinds: ["table", "note", "procedure"] },
  { title: "Sheets to print", kinds: ["sheet"] },
  { title: "Behind the scenes", kinds: ["book", "values", "enum", "record", "check", "file"] },
];

export class Contents {
  #search = "";
  #drawn = "";
  #followed = "";

  /** @param {Workspace} w */
  constructor(w) {
    this.w = w;
  }

  render() {
    const { w } = this;
    const search = (/** @type {string} */ text) => {
      this.#search = text;
      w.draw();
    };
    return h("nav", { class: "contents", "aria-label": "Contents", onkeydown: (event) => this.#pressed(event) },
      h("div", { class: "buttons" },
        button([icon("plus"), "New"], () => newItem(w)),
        button([icon("paste"), "Paste"], () => reviewImport({ text: "" }, null, (tables) => w.import(tables)), { title: "Bring in tables from a book, a spreadsheet or a file" })),
      h("input", { class: "search", type: "search", placeholder: "Find (Ctrl+K)", "aria-label": "Find an item", shows: this.#search, oninput: (event) => search(event.target.value) }),
      h("div", { class: "entries", "data-own": true }),
    );
  }

  /** The list may be long, so it is drawn only when it has changed. */
  afterDrawing() {
    const list = /** @type {HTMLElement} */ (find(".contents .entries"));
    const words = this.#search.toLowerCase().split(/\s+/);
    const entries = this.w.outline?.entries.filter((entry) => words.every((word) => `${entry.title} ${entry.subject}`.toLowerCase().includes(word))) ?? [];
    const state = JSON.stringify([entries, this.w.subject]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    const stop = entries.find((entry) => entry.subject === this.w.subject) ?? entries[0];
    morph(list, groups.flatMap(({ title, kinds }) => {
      const members = entries.filter((entry) => kinds.includes(entry.kind));
      return members.length ? [
        h("h2", { "data-key": title }, title),
        ...members.slice(0, mostListed).map((entry) => this.#entry(entry, entry === stop)),
        members.length > mostListed && h("p", {}, `Type above to find ${counted(members.length - mostListed, "other")}.`),
      ] : [];
    }));
    if (this.#followed !== this.w.subject) find("[aria-current=true]", list)?.scrollIntoView({ block: "nearest" });
    if (entries.length) this.#followed = this.w.subject;
  }

  /** @param {Entry} entry @param {boolean} isTabStop */
  #entry(entry, isTabStop) {
    const { subject, kind, errors, warnings } = entry;
    return button([
      icon(kind), h("span", {}, entry.title), entry.house && h("b", { class: "dagger", title: "Has house rules" }, "†"),
      Boolean(errors || warnings) && h("b", { class: `count ${errors ? "error" : "warning"}`, title: errors ? counted(errors, "fault") : "Worth a look" }, String(errors || "!")),
    ], () => this.w.open(subject), {
      class: classes({ entry: true, removed: entry.removed }), "data-key": subject, "aria-current": subject === this.w.subject, tabindex: isTabStop ? 0 : -1,
      ...(kind !== "sheet" && !subject.startsWith(":") && draggable(subject)),
    });
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const entries = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".contents .entry")]);
    const at = entries.indexOf(/** @type {HTMLElement} */ (event.target));
    if (event.key === "Enter" && event.target === find(".search")) entries[0]?.click();
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") entries[at + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
    else return;
    event.preventDefault();
  }
}
