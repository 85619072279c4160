// Charts of before and after. Each number stands beside its bar, or in a table under its plot.
import { button } from "../controls.js";
import { classes, h, svg } from "../dom.js";
/** @import { Amount, Bar, Chart } from "../types.js" */

/** @param {Chart} chart */
function hasBefore(chart) {
  return chart.bars.some((bar) => bar.before);
}

export function legend() {
  return h("span", { class: "legend" }, h("span", { class: "before" }, "The game"), h("span", { class: "after" }, "Your rules"));
}

/** @param {Chart} chart */
function valuesOf(chart) {
  return chart.bars.flatMap(({ before, after }) => [before?.value ?? 0, after?.value ?? 0]);
}

/** @param {Chart} chart @param {number} most the length of a full bar @param {(bar: number) => void} [choose] */
export function bars(chart, most, choose) {
  /** @param {string} when @param {Amount} [amount] */
  const bar = (when, amount) => amount && h("div", { class: `bar ${when}` }, h("i", { style: { width: `calc((100% - 4em) * ${amount.value / most})` } }), amount.text);
  return h("div", { class: "bars" }, chart.bars.map(({ label, case: inputs, before, after }, i) => h("div", { class: "outcome" },
    inputs !== chart.bars[i - 1]?.case && h("small", {}, `With ${inputs ?? "the usual inputs"}`),
    choose ? button(label, () => choose(i), { class: "plain" }) : h("span", {}, label),
    h("div", {}, bar("before", before), bar("after", after)))));
}

/** @param {Chart} chart @param {(bar: number) => void} [choose] */
export function barChart(chart, choose) {
  return h("figure", { class: "chart" }, h("figcaption", {}, chart.title, hasBefore(chart) && legend()),
    bars(chart, Math.max(...valuesOf(chart), Number.MIN_VALUE), choose), chart.note && h("p", { class: "hint" }, chart.note));
}

/** Returns round numbers that span some values, lowest first. @param {number} least @param {number} most */
function ticksFor(least, most) {
  const rough = (most - least || 1) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 2.5, 5].find((factor) => factor * unit >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step - 1e-9)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, i) => (first + i) * step);
}

/** @param {Chart} chart */
export function plot(chart) {
  const [width, height, left, top, bottom] = [560, 230, 44, 12, 28];
  const ticks = ticksFor(Math.min(...valuesOf(chart), 0), Math.max(...valuesOf(chart)));
  const x = (/** @type {number} */ i) => left + (i + 0.5) * (width - left) / chart.bars.length;
  const y = (/** @type {number} */ value) => height - bottom - (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]) * (height - bottom - top);
  const tickText = (/** @type {number} */ value) => (chart.chance ? `${+(100 * value).toPrecision(3)}%` : String(+value.toPrecision(4)));
  const letters = Math.max(Math.floor((width - left) / chart.bars.length / 6), 3);
  const shortened = (/** @type {string} */ label) => (label.length > letters ? `${label.slice(0, letters - 1)}…` : label);

  /** @param {"before" | "after"} when */
  function line(when) {
    const path = chart.bars.map((bar, i) => (bar[when] ? `${chart.bars[i - 1]?.[when] ? "L" : "M"}${x(i)} ${y(bar[when].value)}` : ""));
    return svg("g", { class: when }, svg("path", { d: path.join("") }),
      chart.bars.map((bar, i) => bar[when] && svg("circle", { cx: x(i), cy: y(bar[when].value), r: 3.5 }, svg("title", {}, `${bar.label}: ${bar[when].text}`))));
  }

  /** @param {Bar} bar */
  const numbers = ({ label, before, after }) => h("tr", {}, h("th", {}, label), hasBefore(chart) && h("td", {}, before?.text), h("td", {}, after?.text));
  return h("figure", { class: "chart plot", "data-key": "plot" }, h("figcaption", {}, chart.title, hasBefore(chart) && legend()),
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": chart.title },
      ticks.map((tick) => svg("g", { class: classes({ tick: true, zero: tick === 0 }) },
        svg("path", { d: `M${left} ${y(tick)}H${width}` }), svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, tickText(tick)))),
      chart.bars.map(({ label }, i) => svg("text", { x: x(i), y: height - 10, "text-anchor": "middle" }, shortened(label))),
      line("before"), line("after")),
    chart.note && h("p", { class: "hint" }, chart.note),
    h("details", {}, h("summary", {}, "The numbers"), h("table", {}, chart.bars.map(numbers))));
}
