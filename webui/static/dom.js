// Making elements, and bringing the page up to date with them. Text is only ever text.

/**
 * @typedef {Node | string | null | false | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 * @typedef {HTMLElement | SVGElement} Styled
 */

/**
 * @template {Styled} T
 * @param {T} element
 * @param {Attributes} attributes Those that start with "--" are custom properties.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A copy of a path in index.html. Browsers take longer over a `use` of it, and a card has many.
 * @type {(id: string, attributes?: Attributes) => SVGElement}
 */
export const shape = (id, attributes) =>
  svg("path", { d: byId(id).getAttribute("d"), ...attributes });

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {(string | false | null)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {Node} node */
const keyOf = (node) =>
  node.nodeName + (node instanceof Element ? node.getAttribute("data-key") : "");

/**
 * Gives `parent` these children. A node with the same tag and `data-key` as one that is there is
 * not replaced but altered, so it keeps its focus, its scrolling and whatever was typed into it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const spare = [...parent.childNodes];
  const nodes = children.flatMap((child) => {
    if (!child) return [];
    const fresh = typeof child === "string" ? new Text(child) : child;
    const key = keyOf(fresh);
    const at = spare.findIndex((node) => keyOf(node) === key);
    return at < 0 ? fresh : spare.splice(at, 1).map((old) => altered(old, fresh));
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @type {WeakMap<Element, unknown[]>} */
const drawnFrom = new WeakMap();

/**
 * As `patch` with what `draw` makes of these values, unless they are the very same as last time.
 * @template {unknown[]} T
 * @param {Element} parent
 * @param {(...values: T) => Child[]} draw
 * @param {T} values
 */
export function patchFrom(parent, draw, ...values) {
  if (drawnFrom.get(parent)?.every((value, at) => value === values[at])) return;
  drawnFrom.set(parent, values);
  patch(parent, ...draw(...values));
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function altered(node, model) {
  if (node instanceof Text) {
    if (node.data !== model.nodeValue) node.data = model.nodeValue ?? "";
  } else if (!node.isEqualNode(model)) {
    const [old, fresh] = /** @type {[Styled, Styled]} */ ([node, model]);
    for (const { name } of [...old.attributes]) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) === value) continue;
      // The content security policy forbids setting the style as an attribute.
      if (name === "style") old.style.cssText = value;
      else old.setAttribute(name, value);
    }
    patch(old, ...fresh.childNodes);
  }
  return node;
}
