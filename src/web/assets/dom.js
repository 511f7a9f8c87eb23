// Small helpers for the page. Text only ever goes in as text.

/** @type {Record<string, string>} */
const texts = JSON.parse(document.querySelector("meta[name=texts]")?.getAttribute("content") ?? "{}");

/**
 * One of the texts that the page has brought, in the reader's language.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function say(key, values = {}) {
  return (texts[key] ?? key).replace(/\{(\w+)\}/g, (gap, name) => String(values[name] ?? gap));
}

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export function all(root, selector, type) {
  return [...root.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} cause
 * @returns {HTMLElement}
 */
export function faults(cause) {
  const box = element("div", "faults", element("p", "", cause));
  box.role = "alert";
  box.tabIndex = -1;
  return box;
}

/**
 * Errors are about what was sent, and go when that changes. Somebody else's words stay to be read.
 * @param {ParentNode} root
 */
export function clearFaults(root) {
  all(root, ".faults:not(.conflict)", HTMLElement).forEach((box) => box.remove());
  all(root, "[aria-invalid]", HTMLElement).forEach((control) => control.removeAttribute("aria-invalid"));
}

/**
 * @param {string} html
 * @returns {Document}
 */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/**
 * Calls `action` once events have stopped coming for a moment, and cancels the call before.
 * @param {(signal: AbortSignal) => Promise<void>} action
 * @returns {() => void}
 */
export function whenQuiet(action) {
  let timer = 0;
  let running = new AbortController();
  return () => {
    clearTimeout(timer);
    running.abort();
    running = new AbortController();
    // A preview that fails is simply not shown: sending the form reports the cause.
    timer = setTimeout(() => action(running.signal).catch(() => {}), 250);
  };
}
