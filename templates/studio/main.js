// The studio's page. With no rulebook in its address it shows what there is to start from.
import { ask, reason } from "./api.js";
import { sentence } from "./controls.js";
import { find, h, morph } from "./dom.js";
import { catchArrivals } from "./start/arrivals.js";
import { reviewImport } from "./start/review.js";
import { startScreen } from "./start/start-screen.js";
import { Workspace } from "./workspace.js";
/** @import { Import, Shelf } from "./types.js" */

const root = /** @type {HTMLElement} */ (find("#app"));

/** @param {Shelf} shelf @param {string} book @param {string} subject @param {Import} [tables] to put into it */
async function openRulebook(shelf, book, subject, tables) {
  const workspace = new Workspace(root, shelf, book, subject);
  root.className = "workspace";
  catchArrivals((arrival) => reviewImport(arrival, null, (found) => workspace.import(found)));
  addEventListener("keydown", (event) => workspace.pressed(event));
  addEventListener("resize", () => workspace.draw());
  addEventListener("beforeunload", (event) => workspace.hasUnsaved && event.preventDefault());
  if (tables) workspace.import(tables);
  await workspace.start();
}

/** @param {unknown} error */
function showFailure(error) {
  morph(root, [h("p", { class: "notice failed", role: "alert" }, sentence(reason(error)))]);
}

async function start() {
  const shelf = await ask("shelf", {});
  const address = new URLSearchParams(location.search);
  const book = address.get("book") ?? shelf.opened;
  if (book) return openRulebook(shelf, book, address.get("at") ?? "");
  startScreen(root, shelf, (made, tables) => {
    history.pushState(null, "", `?${new URLSearchParams({ book: made })}`);
    addEventListener("popstate", () => location.reload());
    openRulebook(shelf, made, "", tables).catch(showFailure);
  });
}

start().catch(showFailure);
