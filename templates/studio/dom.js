// Each part of the page is a function from its state to fresh elements. morph() then brings the real ones into line,
// so that focus, selection and scrolling stay. Text only ever becomes a text node.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {(event: any) => unknown} Handler */
/** @typedef {Record<string, string | number | boolean | undefined | Handler | Record<string, string>>} Attributes */

/** @type {WeakMap<EventTarget, Record<string, Handler>>} */
const handlers = new WeakMap();
/** What a control is to show. @type {WeakMap<Element, string>} */
const values = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) handlers.get(event.currentTarget)?.[event.type]?.(event);
}

/** @param {Element} element @param {Record<string, Handler>} byType */
function listen(element, byType) {
  handlers.set(element, byType);
  for (const type in byType) element.addEventListener(type, dispatch);
}

/** @param {Element} element @param {string | undefined} value */
function show(element, value) {
  const control = /** @type {HTMLInputElement} */ (element);
  if (value === undefined) return;
  values.set(element, value);
  if (control.type === "checkbox") control.checked = value === "true";
  else if (control.value !== value) control.value = value;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  /** @type {Record<string, Handler>} */
  const byType = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") byType[name.slice("on".length)] = value;
    else if (typeof value === "object") for (const property in value) element.style.setProperty(property, value[property]);
    else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, String(value));
    else if (value !== false && value !== undefined && name !== "shows") element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  listen(element, byType);
  show(element, /** @type {string | undefined} */ (attributes.shows));
  return element;
}

/**
 * Makes an element. `onclick` and its like are handlers, `shows` is the value of a control, and `data-key` tells it from its siblings.
 * @param {string} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Record<string, unknown>} wanted */
export function classes(wanted) {
  return Object.keys(wanted).filter((name) => wanted[name]).join(" ");
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0] ?? ""}` : "";
}

/**
 * Gives an element the children that are wanted, keeping each old one that has a like among them.
 * @param {Element} parent @param {Child[]} wanted
 */
export function morph(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of [...parent.childNodes].reverse()) {
    const alike = spare.get(identity(old));
    if (alike) alike.push(old);
    else spare.set(identity(old), [old]);
  }
  const nodes = wanted.filter((child) => child instanceof Node).map((fresh) => {
    const old = spare.get(identity(fresh))?.pop();
    if (old && old !== fresh) update(old, fresh);
    return old ?? fresh;
  });
  for (const unused of spare.values()) for (const old of unused) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement) || !(fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  listen(old, handlers.get(fresh) ?? {});
  if (fresh.hasAttribute("data-own")) return; // something else draws it
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value; // the page's policy forbids the attribute
    else old.setAttribute(name, value);
  }
  morph(old, [...fresh.childNodes]);
  show(old, values.get(fresh));
}

/** @param {string} selector @param {ParentNode} [within] */
export function find(selector, within = document) {
  return /** @type {HTMLElement | null} */ (within.querySelector(selector));
}
