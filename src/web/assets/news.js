// The unread count in the header and the tab's title, and reading without leaving the page.

import { watchLiveParts } from "./live.js";

/** @param {number} count */
function showCount(count) {
  const badge = document.getElementById("unread");
  if (badge) Object.assign(badge, { hidden: count === 0, textContent: String(count) });
  document.title = (count ? `(${count}) ` : "") + title;
}

const shownAtFirst = Number(document.getElementById("news")?.dataset.unread);
const title = shownAtFirst ? document.title.replace(/^\(\d+\) /, "") : document.title;

export function followNews() {
  document.addEventListener("replaced", ({ target }) => {
    if (!(target instanceof HTMLElement) || target.id !== "news") return;
    showCount(Number(target.dataset.unread));
    // A new deadline or score is on the rest of the page too.
    watchLiveParts(0);
  });
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.closest("#news")) return;
    event.preventDefault();
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    // If it fails, the messages simply stay.
    await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => {});
    watchLiveParts(0);
  });
}
