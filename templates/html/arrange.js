// Packing the cards, and showing where a table runs past its card.
import { all, cards, one, words } from "./dom.js";
import { wireCard } from "./play.js";

// A long sheet is not packed, since measuring its cards would make the browser lay out those that are out of sight.
const isLong = Boolean(one(".long")), packs = !isLong && !one(".book, .deck"), woken = new Set();

/** @type {(scroller: HTMLElement) => number} */
const overflowOf = scroller => scroller.scrollWidth - scroller.clientWidth;

/** @type {(scroller: HTMLElement) => void} */
const showOverflow = scroller => {
  const overflows = overflowOf(scroller) > 1, { classList } = /** @type {HTMLElement} */ (scroller.parentElement);
  classList.toggle("more", overflowOf(scroller) - scroller.scrollLeft > 1);
  classList.toggle("scrolled", scroller.scrollLeft > 1);
  scroller.style.scrollPaddingLeft = `${one("tbody th[scope=row]", scroller)?.offsetWidth ?? 0}px`;
  Object.assign(scroller, { tabIndex: overflows ? 0 : -1, role: overflows ? "group" : null, ariaLabel: overflows ? words.more : null });
};

/**
 * Widens the cards whose tables don't fit. Then each spans as many thin grid rows as it is tall, so that they pack with no holes.
 * @type {(some: HTMLElement[]) => void}
 */
export const arrange = some => {
  for (const width of packs && innerWidth >= 704 ? ["wide", "full"] : []) {
    some.filter(card => all(".scroll", card).some(scroller => overflowOf(scroller) > 1)).forEach(card => card.classList.add(width));
  }
  some.flatMap(card => all(".scroll", card)).forEach(showOverflow);
  const heights = packs ? some.map(card => card.offsetHeight) : [];
  heights.forEach((height, i) => some[i].style.gridRowEnd = `span ${Math.ceil(height / 4) + 4}`);
};

const resized = new ResizeObserver(changes => requestAnimationFrame(() => arrange(changes.map(change => /** @type {HTMLElement} */ (change.target)))));

/**
 * Makes a card ready to play, once.
 * @type {(card: HTMLElement) => void}
 */
export const wake = card => {
  if (woken.has(card)) return;
  woken.add(card);
  wireCard(card);
  resized.observe(card);
};

/** Packs the cards again at once, after some were hidden or shown. */
export const rearrange = () => arrange(isLong ? [] : cards);

if (isLong) {
  const nearing = new IntersectionObserver(changes => {
    for (const { isIntersecting, target } of changes) if (isIntersecting) all(".card", target).forEach(wake);
  }, { rootMargin: "100%" });
  all(".cards").forEach(group => nearing.observe(group));
} else {
  cards.forEach(wake);
  rearrange();
  for (const group of all(".cards")) group.classList.toggle("packed", packs && group.children.length > 1);
}

addEventListener("scroll", ({ target }) => {
  if (target instanceof HTMLElement && target.matches(".scroll")) showOverflow(target);
}, true);
