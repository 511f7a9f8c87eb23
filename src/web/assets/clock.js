// Times in the reader's zone, and countdowns on the server's clock.

import { all, say } from "./dom.js";

// The browser may know the reader's region, which decides the order of day and month.
const { lang } = document.documentElement;
const regional = navigator.languages.find((language) => language.startsWith(`${lang}-`));
const format = new Intl.DateTimeFormat(regional ?? lang, {
  year: "numeric", month: "short", day: "numeric",
  hour: "2-digit", minute: "2-digit", second: "2-digit", timeZoneName: "short",
});

/**
 * The server says how long is left, so a wrong clock on this computer does no harm.
 * @type {WeakMap<HTMLElement, number>}
 */
const ends = new WeakMap();

/** @param {ParentNode} root */
export function showTimes(root) {
  for (const time of all(root, "time:not([data-zoned])", HTMLTimeElement)) {
    time.textContent = format.format(new Date(time.dateTime));
  }
  // A contest's times stay in its own zone. Where the reader's clock differs, this says how.
  for (const own of all(root, ".own-zone", HTMLElement)) {
    const zoned = own.previousElementSibling;
    const clock = zoned instanceof HTMLTimeElement && new Date(zoned.dateTime).toTimeString().slice(0, 5);
    own.hidden = !clock || new RegExp(`[^-+:]${clock}`).test(zoned?.textContent ?? "");
  }
  for (const countdown of all(root, ".countdown", HTMLElement)) {
    ends.set(countdown, Date.now() + Number(countdown.dataset.left));
  }
}

/** @param {() => void} onZero */
export function runCountdowns(onZero) {
  /** @param {number} number */
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  setInterval(() => {
    for (const countdown of all(document, ".countdown", HTMLElement)) {
      const end = ends.get(countdown);
      if (end === undefined) continue;
      const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
      const days = left >= 86400 ? `${say("days", { days: Math.floor(left / 86400) })} ` : "";
      countdown.textContent = `${days}${Math.floor(left / 3600) % 24}:${twoDigits(left / 60)}:${twoDigits(left)}`;
      if (left === 0) {
        ends.delete(countdown);
        onZero();
      }
    }
  }, 250);
}
