import { button, sentence } from "../controls.js";
import { h } from "../dom.js";
/** @import { Finding } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

/**
 * A finding in plain words. Its repairs take the place of its hint, unless all that they offer is to drop a check.
 * @param {Finding} finding @param {Workspace | null} w @param {boolean} [withLine]
 */
export function findingBox(finding, w, withLine = false) {
  const repairs = w && finding.repairs || [];
  const repair = (/** @type {(typeof repairs)[0]} */ { actions }) => {
    w?.editor.grid.stopEditing();
    w?.saver.do(actions[0].subject ?? "", actions);
  };
  // A repair names rows by their places, which an edit that is on its way may have moved.
  const disabled = Boolean(w?.saver.queue.length);
  return h("div", { class: `finding ${finding.severity}` },
    h("p", {}, withLine && finding.line ? `Line ${finding.line}: ${finding.message}.` : sentence(finding.message),
      finding.hint && !repairs.some(({ actions }) => actions[0].do !== "delete") && h("span", { class: "hint" }, ` ${sentence(finding.hint)}`)),
    repairs.length > 0 && h("div", { class: "buttons" }, repairs.map((one) =>
      button(one.label, () => repair(one), { disabled, onmousedown: (event) => event.preventDefault() }))));
}

/** Says why what is being typed at a place is not saved. @param {Workspace} w @param {string} key */
export function refusalBox(w, key) {
  const { refused, typing } = w.saver;
  return refused !== null && typing?.key === key && refused.job.run === typing.run &&
    h("div", { class: "finding error", role: "alert" }, h("p", {}, h("strong", {}, "Not saved yet. "), sentence(refused.message)));
}
