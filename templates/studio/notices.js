// What the page says when something was not saved.
import { button, sentence } from "./controls.js";
import { h } from "./dom.js";
/** @import { Child } from "./dom.js" */
/** @import { Job } from "./saver.js" */
/** @import { Workspace } from "./workspace.js" */

/** @param {string} kind @param {string} lead @param {string} words @param {(Child | Child[])[]} more */
function notice(kind, lead, words, ...more) {
  return h("div", { class: `notice ${kind}`, role: "alert", "data-key": kind }, h("p", {}, h("strong", {}, lead), ` ${words}`), ...more);
}

/** @param {string} label @param {string} text */
function excerpt(label, text) {
  return text !== "" && h("label", { class: "excerpt" }, label, h("textarea", { readonly: true, rows: Math.min(text.split("\n").length, 6), shows: text }));
}

/** @param {Job[]} jobs */
function typedIn(jobs) {
  const latest = jobs.filter((job, i) => job.run === undefined || job.run !== jobs[i + 1]?.run);
  return excerpt("What you typed", latest.flatMap((job) => job.typed || []).join("\n"));
}

/** @param {Workspace} w @returns {Child[]} */
export function notices(w) {
  const { saver } = w;
  const { trouble, refused, queue } = saver;
  const dismiss = () => {
    saver.refused = null;
    w.message = "";
    w.draw();
  };
  const isStopped = w.isStopped || trouble?.kind === "stopped";
  const whereItIs = w.isKept ? "This browser keeps the rest, and saves it when you open these rules again." : "Copy the rest from here before you close this page.";
  return [
    isStopped && notice("stopped", "tablec has stopped.",
      w.hasUnsaved ? `Start it again to go on. All but your last edits are saved. ${whereItIs}` : "Everything is saved. Start it again to go on.",
      typedIn(w.hasUnsaved && !queue.length && refused ? [refused.job] : queue)),
    trouble?.kind === "failed" && notice("failed", "Not saved.", sentence(trouble.detail), typedIn(queue),
      h("div", { class: "buttons" }, button("Try again", () => saver.resume(), { class: "primary" }), button("Drop my edit", () => saver.takeTheirs()))),
    trouble?.kind === "conflict" && notice("conflict", `${w.titleOf(queue[0].subject)} was changed somewhere else while you were editing it.`, "Nothing has been overwritten.",
      excerpt("The file now has", trouble.detail || "Nothing: it has been taken out."), typedIn(queue),
      h("div", { class: "buttons" }, button("Use the other version", () => saver.takeTheirs(), { class: "primary" }), button("Keep mine", () => saver.keepMine()))),
    refused && !(saver.typing && refused.job.run === saver.typing.run) &&
      notice("refused", "Not changed.", sentence(refused.message), typedIn([refused.job]), h("div", { class: "buttons" }, button("OK", dismiss))),
    w.unreadable !== "" && !isStopped && notice("unreadable", "These rules cannot be read.", sentence(w.unreadable)),
    w.message !== "" && notice("message", "", w.message, h("div", { class: "buttons" }, button("OK", dismiss))),
  ];
}
