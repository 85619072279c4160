// A sheet's panels, with their items to drag or to move by keyboard.
import { button, counted, icon, iconButton, select } from "../controls.js";
import { h } from "../dom.js";
import { draggable, dropTarget } from "../dragging.js";
import { typedInto } from "./fields.js";
/** @import { Board, Panel, View } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

const mostListed = 100;

/** @param {Panel} panel @param {number} position */
export function panelName(panel, position) {
  return panel.title || `Panel ${position + 1}`;
}

/**
 * Chooses the panel that an item is on.
 * @param {Panel[]} panels @param {boolean} canAdd @param {string} id @param {(panel: number) => void} move
 */
export function panelChoice(panels, canAdd, id, move) {
  const choices = panels.flatMap((panel, i) => [String(i), canAdd ? panelName(panel, i) : "On the sheet"]);
  if (canAdd) choices.push(String(panels.length), "A new panel");
  const now = panels.findIndex((panel) => panel.items.includes(id));
  return select([...choices, "-1", "Not printed"], String(now), (chosen) => move(Number(chosen)), { "aria-label": "Panel", name: "panel" });
}

/** @param {Workspace} w @param {View} view @param {Board} board */
export function panelBoard(w, view, board) {
  const { panels, hasPanels } = board;
  const { subject } = view;
  const titles = new Map(w.outline?.entries.map((entry) => [entry.subject, entry.title]));
  const place = (/** @type {string} */ id, /** @type {number} */ panel, before = "") =>
    id !== before && w.saver.do(subject, [{ do: "place", text: id, to: panel, key: before }]);
  const arrange = (/** @type {Panel[]} */ wanted) => ({ do: "arrange", panels: wanted });

  /** @param {string[]} ids @param {number} panel -1 for those that are not printed */
  const itemList = (ids, panel) => h("ul", {},
    ids.slice(0, mostListed).map((id, i) => h("li", { "data-key": id, ...draggable(id), ...dropTarget((dropped) => place(dropped, panel, id)) },
      h("span", {}, titles.get(id) ?? id),
      panel >= 0 && iconButton("up", "Move up", () => place(id, panel, ids[i - 1]), { disabled: i === 0 }),
      panel >= 0 && iconButton("down", "Move down", () => place(id, panel, ids[i + 2]), { disabled: i === ids.length - 1 }),
      panelChoice(panels, hasPanels, id, (chosen) => place(id, chosen)))),
    ids.length > mostListed && h("li", { class: "hint" }, `and ${counted(ids.length - mostListed, "other")}`),
    !ids.length && h("li", { class: "hint" }, "Drag something here."));

  /** @param {Panel} panel @param {number} i */
  const head = (panel, i) => h("header", {},
    h("input", {
      "aria-label": `Title of panel ${i + 1}`, placeholder: `Panel ${i + 1}: give it a title`,
      ...typedInto(w, subject, `${subject} panel ${i}`, panel.title, (title) => {
        panel.title = title;
        return arrange(structuredClone(panels));
      }),
    }),
    !panel.items.length && panels.length > 1 && iconButton("bin", "Take out this panel", () => w.saver.do(subject, [arrange(panels.toSpliced(i, 1))])));

  const printed = new Set(panels.flatMap((panel) => panel.items));
  const others = w.outline?.entries.filter((entry) => ["table", "note", "procedure"].includes(entry.kind) && !entry.removed && !printed.has(entry.subject)) ?? [];
  return h("section", { class: "board" },
    h("h3", {}, hasPanels ? "Panels" : "On this sheet"),
    !hasPanels && h("p", { class: "hint" }, "These find their own places. ",
      board.canArrange && button("Arrange them in panels", () => w.side.page.makePanels(), { class: "link" })),
    panels.map((panel, i) => h("div", { class: "panel", ...dropTarget((id) => place(id, i)) }, hasPanels && head(panel, i), itemList(panel.items, i))),
    hasPanels && button([icon("plus"), "Add a panel"], () => w.saver.do(subject, [arrange([...panels, { title: "", items: [] }])])),
    others.length > 0 && [h("h3", {}, "Not on this sheet"), h("div", { class: "panel spare", ...dropTarget((id) => place(id, -1)) }, itemList(others.map((entry) => entry.subject), -1))]);
}
