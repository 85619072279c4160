// Rolls the table or the rule that is being edited, and charts its odds.
import { ask, reason, superseding } from "../api.js";
import { button, icon, pairs, select, sentence } from "../controls.js";
import { h } from "../dom.js";
import { barChart, plot } from "./charts.js";
/** @import { Chart, Input, Trial, TrialForm } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

/** @param {string} item @returns {Trial} */
const blankTrial = (item) => ({ item, inputs: {}, output: "", against: "?", outcome: "" });

export class Odds {
  #trial = blankTrial("");
  /** @type {TrialForm | null} */ #form = null;
  /** @type {Chart[]} */ #charts = [];
  /** @type {string[]} */ #story = [];
  #failure = "";
  #isWorking = false;

  /** @param {Workspace} w */
  constructor(w) {
    this.w = w;
  }

  /** @param {Trial | undefined} trial */
  preset(trial) {
    if (trial) this.#start({ ...structuredClone(trial), against: "?" });
  }

  /** @param {Trial} trial */
  #start(trial) {
    [this.#trial, this.#form, this.#charts, this.#story] = [trial, null, [], []];
  }

  refresh(pause = 300) {
    if (this.#trial.item !== this.w.subject) this.#start(blankTrial(this.w.subject));
    this.#isWorking = true;
    this.#fetch(pause);
    this.w.draw();
  }

  #fetch = superseding(async (signal) => {
    const question = { book: this.w.book, ask: this.#trial };
    try {
      this.#form = await ask("form", question, signal);
      this.#failure = "";
      if (this.#trial.against === "?") this.#trial.against = this.#form?.inputs.find((input) => input.plots)?.key ?? "";
      this.w.draw();
      if (!this.#charts.length) { // a plot takes twenty times as long, so there is something to read meanwhile
        this.#charts = await ask("odds", { ...question, ask: { ...this.#trial, against: "" } }, signal) ?? [];
        this.w.draw();
      }
      this.#charts = await ask("odds", question, signal) ?? [];
    } catch (error) {
      if (signal.aborted) return;
      this.#charts = [];
      this.#failure = reason(error);
    }
    this.#isWorking = false;
    this.w.draw();
  });

  async #roll() {
    this.#story = await ask("roll", { book: this.w.book, ask: this.#trial }).catch((error) => [sentence(reason(error))]);
    this.w.draw();
  }

  /** @param {Partial<Trial>} change */
  #change(change) {
    Object.assign(this.#trial, change);
    this.refresh(100);
  }

  /** @param {Input} input */
  #input({ key, label, control, choices, text }) {
    const now = this.#trial.inputs[key] ?? text;
    const set = (/** @type {string} */ value) => this.#change({ inputs: { ...this.#trial.inputs, [key]: value } });
    const box = (/** @type {boolean} */ isOn, /** @type {(isOn: boolean) => void} */ turn) =>
      h("input", { type: "checkbox", shows: String(isOn), onchange: (event) => turn(event.target.checked) });
    if (control === "several") {
      const chosen = now.split(/,\s*/).filter(Boolean);
      return h("fieldset", { "data-key": key }, h("legend", {}, label), pairs(choices).map(({ value, label: name }) =>
        h("label", { class: "field toggle" }, h("span", {}, name), box(chosen.includes(value), (isOn) => set((isOn ? [...chosen, value] : chosen.filter((other) => other !== value)).join(", "))))));
    }
    return h("label", { class: `field ${control}`, "data-key": key }, h("span", {}, label),
      control === "toggle" ? box(now === "true", (isOn) => set(String(isOn)))
        : control === "choice" ? select(choices, now, set, { name: key })
          : h("input", { name: key, type: control || "text", shows: now, oninput: (event) => set(event.target.value) }));
  }

  /** @param {TrialForm} form */
  #questions(form) {
    const plottable = form.inputs.filter((input) => input.plots).flatMap(({ key, label }) => [key, label]);
    return h("div", { class: "questions" },
      form.outputs.length > 2 && h("label", { class: "field" }, h("span", {}, "The odds of"),
        select(form.outputs, this.#trial.output || form.output, (output) => this.#change({ output, outcome: "" }), { name: "output" })),
      plottable.length > 0 && h("label", { class: "field" }, h("span", {}, "Plotted against"),
        select(["", "Nothing", ...plottable], this.#trial.against, (against) => this.#change({ against }), { name: "against" })));
  }

  render() {
    const form = this.#form;
    const failure = this.#failure !== "" && h("div", { class: "finding warning" }, h("p", {}, sentence(this.#failure)));
    if (!form) {
      return failure || h("div", { class: "empty" }, icon("die"),
        h("p", {}, this.#isWorking ? "One moment…" : "Pick a table that is rolled, or a rule with steps, to roll it here and see its odds."));
    }
    const [outcomes, plotted] = this.#charts;
    const isToggle = (/** @type {Input} */ input) => input.control === "toggle" || input.control === "several";
    return h("div", { class: "odds" },
      h("header", {}, h("h2", {}, this.w.titleOf(this.#trial.item)), button([icon("die"), "Roll it"], () => this.#roll(), { class: "primary" })),
      h("div", { class: "inputs" }, form.inputs.filter((input) => !isToggle(input)).map((input) => this.#input(input))),
      h("div", { class: "switches" }, form.inputs.filter(isToggle).map((input) => this.#input(input))),
      h("div", { class: "told", role: "status" }, this.#story.length > 0 &&
        h("div", { class: "story" }, h("strong", {}, this.#story.at(-1)), this.#story.length > 1 && h("pre", { tabindex: 0 }, this.#story.slice(0, -1).join("\n")))),
      this.#questions(form), failure,
      h("div", { class: "charts", "aria-busy": this.#isWorking },
        plotted ? plot(plotted) : outcomes && this.#isWorking && h("p", { class: "hint" }, "Plotting…"),
        outcomes ? barChart(outcomes, plotted && ((bar) => this.#change({ outcome: outcomes.bars[bar].label }))) : this.#isWorking && h("p", { class: "hint" }, "Working out the odds…")));
  }
}
