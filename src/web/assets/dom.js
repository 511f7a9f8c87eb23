// Small helpers for the page. Text only ever goes in as text.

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
 * The server's sentences quote names between backticks.
 * @param {string} text
 * @returns {HTMLElement}
 */
function sentence(text) {
  const pieces = text.split("`");
  if (pieces.length % 2 === 0) return element("p", "", text);
  return element("p", "", ...pieces.map((piece, index) => (index % 2 ? element("code", "", piece) : piece)));
}

/**
 * @param {string[]} causes
 * @returns {HTMLElement}
 */
export function faults(causes) {
  const box = element("div", "faults", ...causes.map(sentence));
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
