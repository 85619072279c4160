import { button, select } from "../controls.js";
import { classes, h } from "../dom.js";
import { findingBox, refusalBox } from "./findings.js";
/** @import { Attributes } from "../dom.js" */
/** @import { Action, Field, Removal, View } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

const swatches = [["#7a2720", "Oxblood"], ["#1f4e79", "Navy"], ["#2e5d34", "Forest"], ["#5b3a78", "Plum"], ["#8a5a14", "Ochre"], ["#333333", "Charcoal"]];

/**
 * Makes a control save each keystroke.
 * @param {Workspace} w @param {string} subject @param {string} key of the place @param {string} text @param {(text: string) => Action} actionFor
 * @returns {Attributes}
 */
export function typedInto(w, subject, key, text, actionFor) {
  const { saver } = w;
  return {
    shows: saver.typing?.key === key ? saver.typing.text : text,
    oninput: (event) => saver.type(subject, key, event.target.value, actionFor(event.target.value)),
    onblur: () => document.hasFocus() && saver.typing?.key === key && saver.settle(), // a look at another window ends nothing
    onkeydown: (event) => {
      if (event.key === "Escape") saver.cancel();
      else if (event.key === "Enter" && event.target instanceof HTMLInputElement) saver.settle();
    },
  };
}

/**
 * The control of a field, without its label.
 * @param {Workspace} w @param {string} subject @param {Field} field @param {Partial<Action>} [target] where it is no key of the subject itself
 */
export function control(w, subject, field, target = {}) {
  const actionFor = (/** @type {string} */ text) => {
    field.text = text;
    return { do: "field", key: field.key, text, ...target };
  };
  const set = (/** @type {string} */ text) => w.saver.do(subject, [actionFor(text)]);
  const typed = typedInto(w, subject, `${subject} ${field.key}`, field.text, actionFor);
  const named = { "aria-label": field.label, name: field.key };
  switch (field.control) {
    case "choice":
      return select(field.choices, field.text, set, named);
    case "toggle":
      return h("input", { ...named, type: "checkbox", shows: field.text, onchange: (event) => set(String(event.target.checked)) });
    case "colour":
      return h("span", { class: "swatches", role: "group", "aria-label": field.label },
        swatches.map(([colour, name]) => button("", () => set(colour), { style: { background: colour }, title: name, "aria-label": name, "aria-pressed": colour === (field.text || swatches[0][0]) })),
        h("input", { ...typed, type: "color", title: "Any colour", "aria-label": "Any colour", shows: /^#[\da-f]{6}$/i.test(field.text) ? field.text.toLowerCase() : swatches[0][0] }));
    case "prose":
    case "formula":
      return h("textarea", { ...named, ...typed, class: field.control, rows: 1, placeholder: field.hint, spellcheck: String(field.control === "prose") });
    default:
      return h("input", { ...named, ...typed, placeholder: field.hint, autocomplete: "off" });
  }
}

/** @param {string} was @param {() => void} putBack */
export function houseMark(was, putBack) {
  return h("p", { class: "was" }, h("b", { class: "dagger" }, "†"), " House rule. ", was ? ["The game has ", h("q", {}, was)] : "The game has nothing here.", " ",
    button("Put it back", putBack, { class: "link" }));
}

/** A field with its label, its mark and its findings. @param {Workspace} w @param {View} view @param {Field} field @param {Partial<Action>} [target] */
export function labelled(w, view, field, target) {
  const findings = view.findings?.filter((finding) => !target && finding.field === field.key) ?? [];
  const putBack = () => w.saver.do(view.subject, [{ do: "field", key: field.key, text: field.was }]);
  const name = field.key.split("/").at(-1);
  return h("div", { class: classes({ slot: true, house: field.was !== undefined, faulty: findings.length }), "data-key": field.key, "data-name": name },
    h(field.control === "colour" ? "div" : "label", { class: `field ${field.control ?? ""}` }, h("span", {}, field.label), control(w, view.subject, field, target)),
    field.was !== undefined && houseMark(field.was, putBack),
    refusalBox(w, `${view.subject} ${field.key}`),
    findings.map((finding) => findingBox(finding, w)));
}

/** What house rules take out of a table or a list. @param {Workspace} w @param {string} subject @param {Removal[]} [removals] */
export function removedNames(w, subject, removals = []) {
  return removals.map(({ key, name }) => h("p", { class: "was" }, h("b", { class: "dagger" }, "†"), " Taken out: ", h("q", {}, name), " ",
    button("Put it back", () => w.saver.do(subject, [{ do: "restore", key, text: name }]), { class: "link" })));
}
