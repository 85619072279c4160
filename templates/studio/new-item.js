import { icon, openDialog } from "./controls.js";
import { h } from "./dom.js";
/** @import { Workspace } from "./workspace.js" */

const kinds = [
  { kind: "roll", picture: "die", name: "Table to roll on", about: "Reactions on 2d6, treasure on d100" },
  { kind: "names", picture: "table", name: "Table to look up", about: "Weapons, prices, saving throws" },
  { kind: "list", picture: "procedure", name: "List to pick from", about: "Names or rumours; it numbers itself" },
  { kind: "note", picture: "note", name: "Note", about: "Words, such as the order of a turn" },
  { kind: "procedure", picture: "check", name: "Rule with steps", about: "It can be rolled, and has exact odds" },
  { kind: "sheet", picture: "sheet", name: "Screen", about: "Another sheet to print" },
];

/** Asks what to add, and adds it to the panel that is shown. @param {Workspace} w */
export function newItem(w, chosen = "roll") {
  const create = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const answers = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const { sheet, panel } = w.side.page.target();
    dialog.close();
    w.editor.wantsFocus = true;
    w.saver.do("", [{ do: "create", subject: sheet, to: panel, key: String(answers.get("kind")), text: String(answers.get("title")) }]);
  };
  const dialog = openDialog("new", "Add something new", () => [
    h("form", { onsubmit: create },
      h("label", { class: "field" }, h("span", {}, "Title"), h("input", { name: "title", required: true, autofocus: true, autocomplete: "off", placeholder: "Wandering monsters" })),
      h("div", { class: "kinds" }, kinds.map(({ kind, picture, name, about }) =>
        h("label", {}, h("input", { type: "radio", name: "kind", value: kind, checked: kind === chosen }), icon(picture), h("strong", {}, name), h("small", {}, about)))),
      h("footer", {}, h("button", { class: "primary" }, "Add it"))),
  ]);
}
