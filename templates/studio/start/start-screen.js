import { ask, reason } from "../api.js";
import { button, counted, icon, sentence } from "../controls.js";
import { h, morph } from "../dom.js";
import { catchArrivals, chooseFiles, upload } from "./arrivals.js";
import { reviewImport } from "./review.js";
/** @import { Arrival } from "./arrivals.js" */
/** @import { Calls, Import, Shelf, Spine } from "../types.js" */

const example = `Reaction (2d6)
2 Attacks at once
3-5 Hostile
6-8 Wary
9-11 Willing to talk
12 Friendly

Weather (d6)
1-3 Clear
4-5 Rain: travel is a third slower
6 Storm: no travel

On the road (d8)
1-2 Nobody for miles
3 A pedlar with news
4 Pilgrims, singing
5 A toll, and two guards
6 An overturned cart
7 Wolves, keeping their distance
8 Bandits`;

/** The paper that is sold where the browser's language is spoken. */
function localPaper() {
  return ["US", "CA", "MX", "PH"].includes(new Intl.Locale(navigator.language).maximize().region ?? "") ? "letter" : "a4";
}

/** @param {Spine} spine */
function about(spine) {
  return spine.base ? `House rules for ${spine.base}` : counted(spine.items, "item");
}

/** @param {HTMLElement} root @param {Shelf} shelf @param {(book: string, tables?: Import) => void} open */
export function startScreen(root, shelf, open) {
  /** @param {Calls["begin"][0]} beginning @param {Import} [tables] */
  const begin = (beginning, tables) => ask("begin", { paper: localPaper(), ...beginning }).then((book) => open(book, tables), draw);

  /** @param {Arrival} arrival */
  async function receive(arrival) {
    const [file] = arrival.files ?? [];
    if (arrival.files?.length === 1 && /\.toml$/i.test(file.name)) begin({ title: file.name.slice(0, -".toml".length), copy: (await upload(file)).data });
    else reviewImport(arrival, "My tables", (tables, title) => begin({ title }, tables));
  }

  /** @param {unknown} [failure] */
  function draw(failure) {
    morph(root, [
      h("header", { class: "top" }, h("span", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "tablec studio")),
      h("main", {},
        Boolean(failure) && h("p", { class: "notice failed", role: "alert" }, sentence(reason(failure))),
        h("h1", {}, "From your notes to a printed screen"),
        shelf.rulebooks.length > 0 && h("section", { class: "yours" }, h("h2", {}, "Carry on with"),
          h("div", { class: "cards" }, shelf.rulebooks.map((spine) =>
            h("a", { class: "card", href: `?${new URLSearchParams({ book: spine.path })}` }, h("strong", {}, spine.title), h("small", {}, `${about(spine)} · ${spine.path}`))))),
        h("section", { class: "own" }, h("h2", {}, "Your own tables"),
          h("div", { class: "landing" },
            h("p", { class: "lead" }, "Paste them here, or drop a file"),
            h("p", {}, "Text copied from a book, cells from a spreadsheet, Excel, Markdown, Foundry, or a rulebook to copy."),
            h("div", { class: "buttons" },
              button([icon("paste"), "Paste or type"], () => receive({ text: "" }), { class: "primary" }),
              button("Choose files…", () => chooseFiles(receive)),
              button("Try an example", () => receive({ text: example })),
              button("Start with nothing", () => begin({ title: "My tables" }))))),
        h("section", { class: "games" }, h("h2", {}, "Or house rules for a game"),
          h("div", { class: "cards" }, shelf.games.map((game) =>
            button([h("strong", {}, game.title), h("small", {}, about(game))], () => begin({ title: `${game.title}, our way`, game: game.path }), { class: "card" })))),
        h("p", { class: "hint" }, "Nothing leaves this computer. Your rules are saved as you type, as plain files in ", h("code", {}, shelf.folder))),
    ]);
  }

  root.className = "start";
  catchArrivals(receive);
  draw();
}
