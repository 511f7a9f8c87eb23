// Keeps parts of a page current. A part with `data-live="URL"` is replaced by the element of the
// same id from that URL, every `data-every` milliseconds, for as long as it asks to be.

import { showTimes } from "./clock.js";
import { all, parse } from "./dom.js";

const AFTER_FAILURE_MS = 5000;

/** @type {Map<string, {timer: number, html: string}>} */
const watched = new Map();

/** @param {string} id */
async function refresh(id) {
  const part = document.getElementById(id);
  const state = watched.get(id) ?? { timer: 0, html: "" };
  if (!part?.dataset.live) return;
  let delay = Number(part.dataset.every);
  try {
    if (!document.hidden) {
      const response = await fetch(part.dataset.live);
      const html = await response.text();
      const fresh = html === state.html ? part : parse(html).getElementById(id);
      if (!fresh) throw new Error(`the server answered ${response.status}`);
      state.html = html;
      if (fresh !== part) replace(part, fresh);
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
}

/**
 * @param {string} id
 * @param {number} delay
 */
function schedule(id, delay) {
  const state = watched.get(id) ?? { timer: 0, html: "" };
  clearTimeout(state.timer);
  state.timer = setTimeout(() => refresh(id), delay);
  watched.set(id, state);
}

/** @param {number} [delay] In place of each part's own. */
export function watchLiveParts(delay) {
  for (const part of all(document, "[data-live]", HTMLElement)) {
    schedule(part.id, delay ?? Number(part.dataset.every));
  }
}
