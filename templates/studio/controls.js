// Small things that every part of the page uses.
import { create, h, morph, svg } from "./dom.js";
/** @import { Attributes, Child } from "./dom.js" */

const strokes = {
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
  redo: "m10 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H10",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  left: "M13 8H3M7 4 3 8l4 4",
  right: "M3 8h10M9 4l4 4-4 4",
  plus: "M8 3v10M3 8h10",
  close: "m4 4 8 8M12 4l-8 8",
  bin: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  table: "M2.5 3.5h11v9h-11zM2.5 6.5h11M6 6.5v6",
  note: "M3 4h10M3 8h10M3 12h6",
  procedure: "M3 4h1M7 4h6M3 8h1M7 8h6M3 12h1M7 12h6",
  sheet: "M1.5 4.5l4-1.5h5l4 1.5v8.5l-4-1.5h-5l-4 1.5zM5.5 3v8.5M10.5 3v8.5",
  check: "m3 8.5 3.5 3.5L13 4.5",
  values: "M6.5 3l-1.5 10M11 3 9.5 13M3.5 6h10M2.5 10h10",
  enum: "M2.5 3.5h6l5 4.5-5 4.5h-6z",
  record: "M2.5 3.5h11v9h-11zM5 7h2M5 9.5h6",
  book: "M3.5 2.5h9v11h-9zM6 5.5h4",
  file: "M4 2.5h5l3 3v8H4zM9 2.5v3h3",
  paste: "M5.5 3.5h-2v10h9v-10h-2M5.5 2.5h5v2.5h-5z",
  die: "M3 3h10v10H3zM5.8 5.8h.1M10.2 10.2h.1M8 8h.1",
};

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: strokes[/** @type {keyof strokes} */ (name)] }));
}

/** @param {Child | Child[]} label @param {() => unknown} onclick @param {Attributes} [more] */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...more }, label);
}

/** @param {string} name @param {string} label @param {() => unknown} onclick @param {Attributes} [more] */
export function iconButton(name, label, onclick, more = {}) {
  return button(icon(name), onclick, { class: "quiet square", title: label, "aria-label": label, ...more });
}

/** Splits values and labels that stand by turns. @param {string[]} [list] */
export function pairs(list = []) {
  return list.flatMap((value, i) => (i % 2 ? [] : [{ value, label: list[i + 1] }]));
}

/**
 * A value that is not among the choices is offered too, so that it is never changed by being shown.
 * @param {string[] | undefined} choices @param {string} chosen @param {(value: string) => unknown} choose @param {Attributes} [more]
 */
export function select(choices, chosen, choose, more = {}) {
  const options = pairs(choices);
  if (!options.some(({ value }) => value === chosen)) options.push({ value: chosen, label: chosen });
  return h("select", { shows: chosen, onchange: (event) => choose(event.target.value), ...more }, options.map(({ value, label }) => h("option", { value }, label)));
}

/** @param {string[]} choices @param {string} chosen @param {(value: string) => unknown} choose */
export function tabs(choices, chosen, choose) {
  return h("div", { class: "tabs" }, pairs(choices).map(({ value, label }) => button(label, () => choose(value), { "aria-pressed": value === chosen })));
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Words a message of the program, which starts in a small letter, as a sentence. @param {string} text */
export function sentence(text) {
  const start = /^(d\d|d%|tablec|\w*[_\d])/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
  return /[.?!]$/.test(start) ? start : `${start}.`;
}

/**
 * Opens a dialog, whose content is drawn again by the redraw that it returns.
 * @param {string} name @param {string} title @param {() => Child[]} content
 */
export function openDialog(name, title, content) {
  const dialog = /** @type {HTMLDialogElement} */ (create(h("dialog", { class: name, "aria-label": title, onclose: () => dialog.remove() })));
  const close = () => dialog.close();
  const redraw = () => morph(dialog, [h("header", {}, h("h2", {}, title), iconButton("close", "Close", close)), ...content()]);
  document.body.append(dialog);
  redraw();
  dialog.showModal();
  return { redraw, close };
}
