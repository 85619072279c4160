// What all the scripts of a sheet share: the page, its rules, its words and its memory.
/** @import { Book } from "../js/model.js" */

export const root = document.documentElement;

/** @type {(selector: string, scope?: ParentNode) => HTMLElement} */
export const one = (selector, scope = document) => /** @type {HTMLElement} */ (scope.querySelector(selector));

/** @type {(selector: string, scope?: ParentNode) => HTMLElement[]} */
export const all = (selector, scope = document) => /** @type {HTMLElement[]} */ ([...scope.querySelectorAll(selector)]);

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const around = (event, selector) => /** @type {Element} */ (event.target).closest?.(selector);

/**
 * Makes an element. Its children are nodes or text, and never markup.
 * @type {<K extends keyof HTMLElementTagNameMap>(tag: K, properties: Partial<HTMLElementTagNameMap[K]>, ...children: (Node | string)[]) => HTMLElementTagNameMap[K]}
 */
export const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

root.classList.add("live");

export const cards = all(".card");

/** @type {Book} */
export const rules = JSON.parse(one("script.rules").textContent);

/** @type {Record<string, string>} */
export const words = JSON.parse(one("script.words").textContent);

/**
 * A word with its one blank filled.
 * @type {(key: string, fill: unknown) => string}
 */
export const word = (key, fill) => words[key].replace(/\{\w+\}/, () => `${fill}`);

// All local files may share one storage, so each sheet has its own keys. A browser may also refuse storage: the page then forgets.
/** @type {(key: string) => string} */
const storageKey = key => `tablec ${location.pathname} ${key}`;

/** @type {<T>(key: string, usual: T) => T} */
export const recall = (key, usual) => {
  try {
    return JSON.parse(localStorage[storageKey(key)]);
  } catch {
    return usual;
  }
};

/** @type {(key: string, value: unknown) => void} */
export const remember = (key, value) => {
  try {
    localStorage[storageKey(key)] = JSON.stringify(value);
  } catch {
    // as above
  }
};

/**
 * Spells "4½" as "4 1/2", and wide digits and minus signs as plain ones.
 * @type {(text: string) => string}
 */
export const plainly = text => text.replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2").normalize("NFKC").replace(/⁄/g, "/").replace(/[−–]/g, "-");
