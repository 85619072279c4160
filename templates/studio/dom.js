// Each part of the page is a function from its state to a sketch of its elements. morph() then brings the real ones
// into line, so that focus, selection and scrolling stay. Text only ever becomes a text node.

/** @typedef {(event: any) => unknown} Handler */
/** @typedef {Record<string, string | number | boolean | undefined | Handler | Record<string, string>>} Attributes */
/** @typedef {{ tag: string, isSVG: boolean, attributes: Attributes, children: Child[] }} Sketch */
/** @typedef {Sketch | string | false | null | undefined} Child */

/** What each element was last drawn from. @type {WeakMap<EventTarget, Sketch>} */
const drawn = new WeakMap();

/**
 * Sketches an element. `onclick` and its like are handlers, `shows` is the value of a control, `data-key` tells it
 * from its siblings, and `data-own` says that something else draws its children.
 * @param {string} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children @returns {Sketch}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, isSVG: false, attributes, children: children.flat() };
}

/** @param {string} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children @returns {Sketch} */
export function svg(tag, attributes = {}, ...children) {
  return { tag, isSVG: true, attributes, children: children.flat() };
}

/** @param {Record<string, unknown>} wanted */
export function classes(wanted) {
  return Object.keys(wanted).filter((name) => wanted[name]).join(" ");
}

/** @param {Sketch} sketch */
export function create(sketch) {
  const element = sketch.isSVG ? document.createElementNS("http://www.w3.org/2000/svg", sketch.tag) : document.createElement(sketch.tag);
  update(element, sketch);
  return /** @type {HTMLElement} */ (element);
}

/** @param {Sketch | string | undefined} sketch */
function identity(sketch) {
  return typeof sketch === "object" ? `${sketch.tag} ${sketch.attributes["data-key"] ?? String(sketch.attributes.class).split(" ")[0]}` : "";
}

/**
 * Gives an element the children that are wanted, keeping each old one that has a like among them.
 * @param {Element} parent @param {Child[]} wanted
 */
export function morph(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (let old = parent.lastChild; old; old = old.previousSibling) {
    const key = identity(drawn.get(old));
    if (!spare.get(key)?.push(old)) spare.set(key, [old]);
  }
  const nodes = wanted.flatMap((sketch) => (sketch ? [reuse(spare.get(identity(sketch))?.pop(), sketch)] : []));
  for (const unused of spare.values()) for (const old of unused) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {ChildNode | undefined} old @param {Sketch | string} sketch @returns {ChildNode} */
function reuse(old, sketch) {
  if (!old) return typeof sketch === "string" ? new Text(sketch) : create(sketch);
  if (typeof sketch !== "string") update(/** @type {HTMLElement} */ (old), sketch);
  else if (old.nodeValue !== sketch) old.nodeValue = sketch;
  return old;
}

/** @param {Event} event */
function dispatch(event) {
  const handler = event.currentTarget && drawn.get(event.currentTarget)?.attributes[`on${event.type}`];
  if (typeof handler === "function") handler(event);
}

/** @param {HTMLElement | SVGElement} element @param {Sketch} sketch */
function update(element, sketch) {
  const { attributes, children } = sketch;
  const before = drawn.get(element)?.attributes ?? {};
  drawn.set(element, sketch);
  for (const name in { ...before, ...attributes }) if (attributes[name] !== before[name]) set(element, name, attributes[name], before[name]);
  if (!attributes["data-own"]) morph(element, children);
  if (typeof attributes.shows !== "string") return;
  const control = /** @type {HTMLInputElement} */ (element);
  if (control.type === "checkbox") control.checked = attributes.shows === "true";
  else if (control.value !== attributes.shows) control.value = attributes.shows;
}

/** @param {HTMLElement | SVGElement} element @param {string} name @param {Attributes[string]} value @param {Attributes[string]} before */
function set(element, name, value, before) {
  if (typeof value === "function") {
    if (!before) element.addEventListener(name.slice("on".length), dispatch);
  } else if (typeof value === "object") {
    for (const property in value) element.style.setProperty(property, value[property]); // the page's policy forbids the attribute
  } else if (value === undefined || value === false && !name.startsWith("aria-")) {
    element.removeAttribute(name);
  } else if (name !== "shows") {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
}

/** @param {string} selector @param {ParentNode} [within] */
export function find(selector, within = document) {
  return /** @type {HTMLElement | null} */ (within.querySelector(selector));
}
