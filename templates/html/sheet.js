// The script of a sheet: what each tap and key does.
import { wake } from "./arrange.js";
import { around, one, recall, remember, root } from "./dom.js";
import { nudge } from "./form.js";
import { actions } from "./play.js";
import { endSearch, leave, search, visitBest, visitNext } from "./search.js";
import { closeTray, tray } from "./tray.js";

const contents = /** @type {HTMLDetailsElement} */ (one(".contents")), rolledTable = ".rolls > .grid table";

/** @type {(mode: string) => void} */
const setMode = mode => {
  if (mode) root.dataset.mode = mode;
};
setMode(recall("mode", ""));
one(".mode").onclick = () => {
  setMode(getComputedStyle(root).colorScheme === "dark" ? "light" : "dark");
  remember("mode", root.dataset.mode);
};

/** @type {(card: HTMLElement) => void} */
const act = card => {
  wake(card);
  actions.get(card)?.();
};

addEventListener("click", event => {
  const card = around(event, ".card"), grid = around(event, ".onward")?.parentElement;
  if (around(event, "a[href^='#']")) {
    contents.open = false;
    leave();
  } else if (grid) {
    one(".scroll", grid).scrollBy({ left: grid.offsetWidth / 2, behavior: "smooth" });
  } else if (card && (around(event, "button.die") || around(event, rolledTable) && !around(event, "a, button") && getSelection()?.isCollapsed)) {
    act(card);
  }
});

// Quick clicks on a table are more rolls, and not a selection.
addEventListener("mousedown", event => {
  if (event.detail > 1 && around(event, rolledTable)) event.preventDefault();
});

/** Undoes one thing: the nearest. */
const escape = () => {
  if (contents.open) one("summary", contents).click();
  else if (search.value && !tray.contains(document.activeElement)) endSearch();
  else if (document.activeElement === search) search.blur();
  else closeTray();
};

addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = event.key.toLowerCase(), card = around(event, ".card");
  const modifier = card?.querySelector(/** @type {"input"} */ ("[name=':modifier']"));
  const isTyping = around(event, "select, input:not([type=checkbox])") && !(event.target === modifier && /^[/jkr]$/.test(key));
  if (key === "escape") escape();
  else if (key === "enter" && event.target === search) visitBest();
  else if (isTyping) return;
  else if (key === "/") {
    search.focus({ preventScroll: true });
    search.select();
  } else if (key === "j" || key === "k") visitNext(key === "j" ? 1 : -1);
  else if (card && (key === "r" || key === "enter" && event.target === card)) act(card);
  else if (key === "r") one(".again").click();
  else if (modifier && /^[-+=]$/.test(key)) nudge(modifier, key === "-" ? -1 : 1);
  else return;
  event.preventDefault();
});

// A page that is printed has every card.
addEventListener("beforeprint", () => search.value && endSearch());
