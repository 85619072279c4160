import { ask } from "./api.js";
import { button, counted, icon, iconButton, pairs } from "./controls.js";
import { find, h } from "./dom.js";
import { download } from "./show/download.js";
/** @import { Workspace } from "./workspace.js" */

/** The formats that a referee may want, in a referee's words. The rest are offered as the program describes them. @type {Record<string, string[]>} */
const formatNames = {
  html: ["Phone sheet", "One web page: search it, and tap a table to roll"],
  md: ["Markdown", "For a wiki, or Obsidian"],
  csv: ["Spreadsheet", "A CSV file for each table"],
  foundry: ["Foundry VTT", "Roll tables"],
  roll20: ["Roll20", "Roll tables"],
  json: ["JSON", "All the rules, as data"],
  go: ["Go", "A package, for programmers"],
  js: ["JavaScript", "A module, for programmers"],
};

/** @param {Workspace} w */
function formatMenu(w) {
  const order = Object.keys(formatNames);
  const formats = pairs(w.shelf.formats).filter(({ value }) => value !== "pdf").sort((a, b) => order.indexOf(a.value) - order.indexOf(b.value));
  return h("div", { class: "menu", id: "formats", popover: "auto" }, formats.map(({ value, label }) => {
    const [name, about] = formatNames[value] ?? [value, label];
    return button([h("strong", {}, name), h("small", {}, about)], () => {
      find("#formats")?.hidePopover();
      download(w, value);
    });
  }));
}

/** @param {Workspace} w */
function faultCount(w) {
  const faulty = w.outline?.entries.filter((entry) => entry.errors) ?? [];
  const next = faulty[(faulty.findIndex((entry) => entry.subject === w.subject) + 1) % faulty.length];
  const count = faulty.reduce((sum, entry) => sum + (entry.errors ?? 0), 0);
  return count > 0 && button(`${counted(count, "fault")} to mend`, () => w.open(next.subject), { class: "faults", title: "Go to the next" });
}

/** @param {Workspace} w */
export function topBar(w) {
  const { saver } = w;
  const state = saver.trouble || w.hasUnsaved && !saver.queue.length ? "Not saved" : saver.queue.length ? "Saving…" : "Saved";
  const quit = () => ask("quit", {}).catch((error) => w.failed(error));
  return h("header", { class: "top" },
    h("a", { class: "brand", href: "?book=", title: "All your rulebooks" }, h("img", { src: "icon.svg", alt: "" }), "tablec"),
    h("h1", {}, button(w.outline?.title ?? "", () => w.open(":book"), { class: "plain", title: "Change the title" })),
    w.outline?.base && h("span", { class: "over" }, `House rules for ${w.outline.base}`),
    h("span", { class: "state", "data-state": state, title: w.place }, icon("check"), state),
    faultCount(w),
    h("span", { class: "gap" }),
    iconButton("undo", "Undo (Ctrl+Z)", () => saver.travel("undo"), { disabled: !saver.history.undo.length }),
    iconButton("redo", "Redo (Ctrl+Y)", () => saver.travel("redo"), { disabled: !saver.history.redo.length }),
    button("Quit", quit, { class: "quiet", disabled: w.hasUnsaved || w.isStopped }),
    h("button", { type: "button", popovertarget: "formats" }, "Phone and more"),
    formatMenu(w),
    button([icon("download"), "Download PDF"], () => download(w, "pdf"), { class: "download primary" }),
  );
}
