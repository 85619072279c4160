// What the house rules do to the odds of everything that they reach.
import { ask, reason, superseding } from "../api.js";
import { sentence } from "../controls.js";
import { h } from "../dom.js";
import { bars, legend } from "./charts.js";
/** @import { Effect } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

export class Effects {
  /** @type {Effect[]} */ #effects = [];
  #failure = "";
  #isWorking = true;

  /** @param {Workspace} w */
  constructor(w) {
    this.w = w;
  }

  refresh(pause = 600) {
    this.#isWorking = true;
    this.#fetch(pause);
  }

  #fetch = superseding(async (signal) => {
    try {
      this.#effects = this.w.outline?.base ? await ask("effects", { book: this.w.book, ask: {} }, signal) : [];
      this.#failure = "";
    } catch (error) {
      if (signal.aborted) return;
      this.#failure = reason(error);
    }
    this.#isWorking = false;
    this.w.draw();
  });

  /** @param {Effect} effect */
  #effect({ item, chart, requests }) {
    const mostBars = 3;
    const explore = (/** @type {number} */ bar) => {
      this.w.side.odds.preset(requests?.[bar]);
      this.w.open(item);
      this.w.side.choose("odds");
    };
    return h("figure", { class: "chart", "data-key": item }, h("figcaption", {}, chart.title),
      bars({ ...chart, bars: chart.bars.slice(0, mostBars) }, 1, explore),
      chart.note && h("details", { class: "hint" }, h("summary", {}, "What was compared"), chart.note));
  }

  render() {
    const { outline } = this.w;
    if (!outline?.base) return null;
    const hasRules = outline.entries.some((entry) => entry.house);
    const otherwise = !hasRules ? "Change a cell, a step or a value, and this shows what it does to the odds."
      : this.#isWorking ? "Working out the odds…" : "They change no chance of any roll.";
    return h("section", { class: "effects", "aria-busy": this.#isWorking },
      h("h2", {}, "What your house rules do", this.#effects.some(({ chart }) => chart.bars[0]?.after) && !this.#failure && legend()),
      this.#failure ? h("p", { class: "hint" }, sentence(this.#failure))
        : this.#effects.length ? this.#effects.map((effect) => this.#effect(effect)) : h("p", { class: "hint" }, otherwise));
  }
}
