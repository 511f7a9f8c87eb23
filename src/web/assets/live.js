// Keeps parts of a page current. A part with `data-live="URL"` is replaced by the element of the
// same id from that URL, every `data-every` milliseconds, for as long as it asks to be. The new
// part gets the event `replaced`.

import { showTimes } from "./clock.js";
import { all, parse } from "./dom.js";

const AFTER_FAILURE_MS = 5000;

/** @type {Map<string, number>} */
const timers = new Map();

/**
 * Parts that come from one address share a request.
 * @type {Map<string, Promise<Document>>}
 */
const underWay = new Map();

/**
 * A form's key is new each time, and is no change.
 * @param {HTMLElement} part
 * @returns {string}
 */
function contentOf(part) {
  return part.outerHTML.replace(/name="form_key" value="\w+"/g, "");
}

/** Each part as the server drew it, before any script has changed it. */
const drawn = new Map(all(document, "[data-live]", HTMLElement).map((part) => [part.id, contentOf(part)]));

/**
 * @param {string} url
 * @returns {Promise<Document>}
 */
function load(url) {
  const loading = underWay.get(url)
    ?? fetch(url).then((response) => response.text()).then(parse).finally(() => underWay.delete(url));
  underWay.set(url, loading);
  return loading;
}

/** @param {string} id */
async function refresh(id) {
  const { live, every, unread } = document.getElementById(id)?.dataset ?? {};
  if (!live) return;
  let delay = Number(every);
  try {
    // The title of a tab that is out of sight still shows the unread count.
    if (!document.hidden || unread !== undefined) {
      const fresh = (await load(live)).getElementById(id);
      const part = document.getElementById(id);
      if (!fresh || !part) throw new Error("the server sent another page");
      if (contentOf(fresh) !== drawn.get(id)) {
        drawn.set(id, contentOf(fresh));
        replace(part, document.importNode(fresh, true));
      }
    }
  } catch {
    // The server may be restarting. The part stays as it is until it is back.
    delay = Math.max(delay, AFTER_FAILURE_MS);
  }
  schedule(id, delay);
}

/**
 * Keeps the reader's place: how far a table is scrolled, and which link has the focus.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function replace(part, fresh) {
  const focusable = "a, button, [tabindex]";
  const focused = all(part, focusable, HTMLElement).findIndex((each) => each === document.activeElement);
  const scrolled = all(part, ".scroll", HTMLElement).map((each) => each.scrollLeft);
  showTimes(fresh);
  part.replaceWith(fresh);
  all(fresh, ".scroll", HTMLElement).forEach((each, index) => { each.scrollLeft = scrolled[index] ?? 0; });
  all(fresh, focusable, HTMLElement)[focused]?.focus({ preventScroll: true });
  fresh.dispatchEvent(new Event("replaced", { bubbles: true }));
}

/**
 * @param {string} id
 * @param {number} delay
 */
function schedule(id, delay) {
  clearTimeout(timers.get(id));
  timers.set(id, setTimeout(() => refresh(id), delay));
}

/** @param {number} [delay] In place of each part's own. */
export function watchLiveParts(delay) {
  for (const part of all(document, "[data-live]", HTMLElement)) {
    schedule(part.id, delay ?? Number(part.dataset.every));
  }
}
