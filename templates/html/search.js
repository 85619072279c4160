// Searching, and moving between cards without losing one's place.
import { rearrange } from "./arrange.js";
import { all, cards, one, plainly, word, words } from "./dom.js";

export const search = /** @type {HTMLInputElement} */ (one(".search"));

// A tablet's keyboard curls its quotes, and a double prime is two single ones once it is normalised.
/** @type {(text: string) => string} */
const folded = text => plainly(text).normalize("NFD").replace(/[\u0300-\u036f]/g, "").replace(/[“”]|′′/g, '"').replace(/[‘’′]/g, "'").toLowerCase();

/** @type {(text: string) => string} */
const runTogether = text => text.replace(/[-\s]/g, "");

/** @type {Map<Element, string>} */
const texts = new Map();

/** @type {(element: Element) => string} */
const textOf = element => {
  if (!texts.has(element)) {
    const panelTitle = element.matches(".card") && element.closest(".panel")?.querySelector(".panel-title");
    const parts = [...panelTitle ? [panelTitle] : [], ...all("h2, h3, h4, h5, h6, .die b, p, li, th, td", element)];
    texts.set(element, folded((element.matches("li") || !parts.length ? [element] : parts).map(part => part.textContent).join(" ")));
  }
  return texts.get(element) ?? "";
};

// Punctuation around a word is not part of it.
const terms = () => folded(search.value).split(/\s+/).map(term => term.replace(/^[(,.;:!?"']+(?=\p{L})|(?<=[\p{L}\d])[),.;:!?]+["']?$|(?<=\p{L})["']$/gu, "")).filter(Boolean);

const shown = () => cards.filter(card => !card.hidden);

const filter = () => {
  const wanted = terms();
  // "chainmail" finds "chain mail", but only if nothing has it as it is typed.
  const tight = !cards.some(card => wanted.every(term => textOf(card).includes(term)));
  /** @type {(element: Element) => (term: string) => boolean} */
  const holds = element => term => tight ? /^\p{L}/u.test(term) && runTogether(textOf(element)).includes(runTogether(term)) || textOf(element).includes(term) : textOf(element).includes(term);
  all(".found").forEach(element => element.classList.remove("found"));
  for (const card of cards) {
    card.hidden = !wanted.every(holds(card));
    if (!card.hidden && wanted.length) all("tbody tr, li", card).forEach(element => element.classList.toggle("found", wanted.some(holds(element))));
  }
  for (const part of all(".panel, .cards")) part.hidden = !one(".card:not([hidden])", part);
  const count = shown().length;
  one(".tally").textContent = !wanted.length ? "" : count ? word("found", count) : words.nothing_found;
  rearrange();
};

/** @type {(card: Element) => number} */
const topOf = card => card.getBoundingClientRect().top;

/** @type {(card: Element) => boolean} */
const isInSight = card => topOf(card) < innerHeight && card.getBoundingClientRect().bottom > one(".toolbar").offsetHeight + 16;

/** The card that the reader is at: the one with the focus if it is in sight, or else the first that is. */
const here = () => {
  const focused = /** @type {HTMLElement | null | undefined} */ (document.activeElement?.closest(".card"));
  if (focused && isInSight(focused)) return focused;
  const group = all(".cards").find(isInSight);
  return group && all(".card", group).find(isInSight);
};

/**
 * A place is a card and how far down the screen it is. Unlike a scroll position, it outlasts a search.
 * @typedef {{ id?: string, top: number }} Place
 * @type {() => Place}
 */
const place = () => {
  const card = here();
  return { id: card?.id, top: card ? topOf(card) : 0 };
};

/** @type {(place: Place) => void} */
const returnTo = ({ id = "", top }) => {
  const card = document.getElementById(id);
  card?.scrollIntoView(); // which has a long sheet lay it out
  if (card) scrollBy(0, topOf(card) - top);
};

/** @type {Place | undefined} Where the reader was before searching. */
let before;
let query = "", searchedAt = 0;

/** @type {(text: string) => void} */
const setQuery = text => {
  search.value = text;
  if (text === query) return;
  query = text;
  filter();
};

/** Shows every card again. A reader who has gone to a result stays there, and any other returns to where the search began. */
export const endSearch = () => {
  const hasMoved = document.activeElement?.closest(".card") || scrollY !== searchedAt, at = !hasMoved && before || place();
  setQuery("");
  returnTo(at);
};

/** Notes the search and the place in the history, for Back, and ends the search, as a link may lead to a hidden card. */
export const leave = () => {
  history.replaceState({ query, place: place() }, "");
  setQuery("");
};

/** @type {(card: HTMLElement | undefined) => void} */
const visit = card => {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: card.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
};

/** Goes to the card whose title fits the search best. */
export const visitBest = () => {
  const wanted = terms();
  /** @type {(card: Element) => number} */
  const score = card => {
    const title = folded(one("header > *", card)?.firstChild?.textContent ?? "");
    return runTogether(title) === runTogether(wanted.join("")) ? Infinity : wanted.filter(term => title.includes(term)).length;
  };
  if (shown().length) visit(shown().reduce((best, card) => score(card) > score(best) ? card : best));
};

/** @type {(by: number) => void} */
export const visitNext = by => {
  const card = here(), some = shown();
  visit(card ? some[some.indexOf(card) + (card.contains(document.activeElement) ? by : 0)] : some[0]);
};

search.oninput = () => {
  if (!search.value) return endSearch();
  if (!query) before = place();
  setQuery(search.value);
  scrollTo(0, Math.min(scrollY, one(".masthead").offsetHeight));
  searchedAt = scrollY;
};

addEventListener("popstate", ({ state }) => {
  setQuery(state?.query ?? "");
  // After the browser has had its own try, on the page as it was.
  if (state) requestAnimationFrame(() => returnTo(state.place));
});
