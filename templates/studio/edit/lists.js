// Steps, inputs and values, each with plain fields.
import { button, icon, iconButton } from "../controls.js";
import { classes, h } from "../dom.js";
import { labelled, removedNames } from "./fields.js";
/** @import { List, View } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

/** @param {Workspace} w @param {View} view @param {List} list */
export function partList(w, view, list) {
  const act = (/** @type {string} */ verb, /** @type {string} */ key, to = 0) => w.saver.do(view.subject, [{ do: verb, key, to }]);
  const isOrdered = list.key !== "named";
  return h("section", { class: "parts", "data-key": list.key, "data-list": list.key },
    list.title && h("h3", {}, list.title),
    h("ol", {}, (list.parts ?? []).map((part) =>
      h("li", { class: classes({ part: true, added: part.added }), "data-key": part.key, style: { "--depth": String(part.depth ?? 0) } },
        h("div", { class: "slots" },
          part.label && h("div", { class: "slot", "data-name": "id" }, h("div", { class: "field" }, h("span", {}, "Name"), h("code", { title: isOrdered ? undefined : `In a text, {= ${part.label}} prints it` }, part.label))),
          part.fields.map((field) => labelled(w, view, field))),
        h("div", { class: "tools" },
          isOrdered && iconButton("up", `Move this ${list.noun} up`, () => act("move", part.key, -1)),
          isOrdered && iconButton("down", `Move this ${list.noun} down`, () => act("move", part.key, 1)),
          isOrdered && iconButton("plus", `Add another ${list.noun} below`, () => act("add", part.key)),
          !part.fixed && iconButton("bin", `Take out this ${list.noun}`, () => act("remove", part.key)))))),
    removedNames(w, view.subject, list.removed),
    list.noun && button([icon("plus"), `Add ${/^[aeiou]/.test(list.noun) ? "an" : "a"} ${list.noun}`], () => act("add", list.key)));
}
