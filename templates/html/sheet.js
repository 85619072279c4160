(() => {
"use strict";
const root = document.documentElement;
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const unmark = (name, within) => all("." + name, within).forEach(e => e.classList.remove(name));
const cards = all(".card"), search = one(".search"), contents = one(".contents");
const dice = JSON.parse(one("script.dice").textContent);
root.classList.add("live");

// Rolling. Dice are runs of [low, high, weight], and picks are [lowest total, position], both from the compiler.
function draw(runs) {
  let left = Math.random() * runs.reduce((sum, [low, high, weight]) => sum + (high - low + 1) * weight, 0);
  for (const [low, high, weight] of runs) {
    const size = (high - low + 1) * weight;
    if (left < size) return low + Math.floor(left / weight);
    left -= size;
  }
  return runs[runs.length - 1][1];
}
const pick = (picks, total) => picks.reduce((found, next) => next[0] <= total ? next : found)[1];
const spell = n => String(n).replace("-", "−");
const thrown = new Map();

function roll(card) {
  thrown.set(card, JSON.parse(card.dataset.rolls).map(r => ({ ...r, total: draw(dice[r.dice]) })));
  const lit = show(card);
  lit[0].scrollIntoView({ block: "nearest", inline: "nearest" });
  if (matchMedia("(prefers-reduced-motion: no-preference)").matches) {
    for (const e of [...lit, one("output", card)]) e.animate({ opacity: [.3, 1] }, 250);
  }
}

function show(card) {
  const modifier = Math.trunc(one("input", card)?.value ?? 0), rolls = thrown.get(card);
  const table = one("table", card), body = table.tBodies[0];
  const position = axis => rolls.filter(r => r.axis === axis).map(r => pick(r.picks, r.total + modifier))[0];
  const row = position("row"), column = position("column");
  const rows = row === undefined ? [one("thead tr:last-child", table), ...body.rows] : [body.rows[row]];
  const lit = rows.flatMap(r => column === undefined ? [...r.cells] : r.cells[column + 1]);
  unmark("lit", table);
  lit.forEach(cell => cell.classList.add("lit"));
  const total = document.createElement("b");
  total.textContent = rolls.map(r => spell(r.total + modifier)).join(", ");
  const sum = modifier ? `${spell(rolls[0].total)} ${modifier < 0 ? "−" : "+"} ${Math.abs(modifier)} = ` : "";
  const answer = one(".across", table) ? rolls.length > 1 && lit[0] : lit[1];
  one("output", card).replaceChildren(sum, total, answer ? " " + answer.textContent : "");
  return lit;
}

function step(card, by) {
  const input = one("input", card);
  if (!input) return;
  input.value = Math.trunc(input.value) + by || "";
  if (thrown.has(card)) show(card);
}

// Searching keeps the cards that have every word, and marks the rows that have any.
const fold = text => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replace(/[−–]/g, "-")
  .replace(/[‘’′]/g, "'").replace(/[“”″]/g, '"').toLowerCase(); // a tablet's keyboard curls its quotes
const texts = new Map();
function textOf(e) {
  if (!texts.has(e)) texts.set(e, fold(all("h2, h3, .die, p, li, th, td", e).map(part => part.textContent).join(" ") || e.textContent));
  return texts.get(e);
}
function filter() {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  unmark("found");
  for (const card of cards) {
    card.hidden = !words.every(word => textOf(card).includes(word));
    if (card.hidden || !words.length) continue;
    for (const e of all("tbody tr, li", card)) e.classList.toggle("found", words.some(word => textOf(e).includes(word)));
  }
  for (const part of all(".panel, .cards")) part.hidden = !one(".card:not([hidden])", part);
  const count = shown().length;
  one(".tally").textContent = !words.length ? "" : count ? `${count} of ${cards.length} shown` : "Nothing found";
  pack(packable);
}
const shown = () => cards.filter(card => !card.hidden);
function clear() {
  contents.open = false;
  if (!search.value) return;
  search.value = "";
  filter();
}
function visit(card) {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

// Each card spans as many thin grid rows as it is tall, so that short and tall ones pack with no holes.
// A long sheet goes without, since measuring its cards would make the browser lay out those that are out of sight.
const packable = one(".long") ? [] : cards;
function pack(some) {
  const heights = some.map(card => card.offsetHeight);
  some.forEach((card, i) => card.style.gridRowEnd = `span ${Math.ceil(heights[i] / 4) + 4}`);
}
pack(packable);
for (const group of all("main:not(.long) .cards")) group.classList.toggle("packed", group.children.length > 1);
const watcher = new ResizeObserver(changes => pack(changes.map(change => change.target)));
packable.forEach(card => watcher.observe(card));

document.addEventListener("input", ({ target }) => {
  if (target === search) {
    filter();
    scrollTo(0, Math.min(scrollY, one(".masthead").offsetHeight));
  } else if (thrown.has(target.closest(".card"))) show(target.closest(".card"));
});

document.addEventListener("click", ({ target }) => {
  const card = target.closest("[data-rolls]");
  if (!target.closest(".contents")) contents.open = false;
  if (target.closest("a")) {
    if (target.closest("a[href^='#']")) clear();
  } else if (target.closest(".mode")) {
    root.dataset.mode = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  } else if (target.dataset.step) {
    step(card, Number(target.dataset.step));
  } else if (card && (target.closest(".die, output") || target.closest("table") && getSelection().isCollapsed)) {
    roll(card);
  }
});

document.addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { target } = event, key = event.key.toLowerCase();
  const card = target.closest(".card"), rolls = card?.dataset.rolls;
  if (key === "escape") clear();
  else if (key === "enter" && target === search) visit(shown()[0]);
  else if (key === "enter" && rolls && target.matches(".card, input")) roll(card);
  else if (target === search || target.matches("input") && !/^[/jkr]$/.test(key)) return;
  else if (key === "/") search.focus();
  else if (key === "j" || key === "k") visit(shown()[shown().indexOf(card) + (key === "j" ? 1 : -1)]);
  else if (key === "r" && rolls) roll(card);
  else if (rolls && /^[-+=]$/.test(key)) step(card, key === "-" ? -1 : 1);
  else return;
  event.preventDefault();
});

// A page that is printed has every card, and no row lit.
addEventListener("beforeprint", () => {
  clear();
  unmark("lit");
});
})();
