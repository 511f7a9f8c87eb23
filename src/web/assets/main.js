// Everything here only adds to pages that work without it.

import { listChosen } from "./chosen.js";
import { runCountdowns, showTimes } from "./clock.js";
import { all, clearFaults, element, parse, say, whenQuiet } from "./dom.js";
import { watchLiveParts } from "./live.js";
import { followNews } from "./news.js";
import { previewOutputs } from "./pairing.js";
import { enhanceUpload } from "./upload.js";

/** @param {HTMLElement} block */
function addCopyButton(block) {
  const button = element("button", "", say("copy"));
  const frame = element("div", "copyable");
  block.replaceWith(frame);
  frame.append(block, button);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(block.textContent ?? "");
    } catch {
      // Browsers offer the clipboard only over HTTPS, and many schools serve plain HTTP.
      getSelection()?.selectAllChildren(block);
      document.execCommand("copy");
    }
    button.textContent = say("copied");
    setTimeout(() => { button.textContent = say("copy"); }, 1500);
  });
}

/**
 * Fills the short name in from the title, until the user types one.
 * @param {HTMLInputElement} title
 */
function suggestSlug(title) {
  const slug = document.getElementById(title.dataset.names ?? "");
  if (!(slug instanceof HTMLInputElement)) return;
  let suggested = "";
  title.addEventListener("input", () => {
    if (slug.value !== suggested) return;
    const words = title.value.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z0-9]+/g) ?? [];
    slug.value = suggested = words.join("-").slice(0, 64);
  });
}

/**
 * Shows a statement as it is typed.
 * @param {HTMLFormElement} form
 */
function previewStatement(form) {
  const id = form.dataset.preview ?? "";
  form.querySelector("#statement")?.addEventListener("input", whenQuiet(async (signal) => {
    const body = new FormData(form);
    body.delete("attachment");
    body.delete("form_key");
    body.set("action", "preview");
    // The form's buttons are named `action`, which hides the property of that name.
    const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body, signal });
    const fresh = parse(await response.text()).getElementById(id);
    if (fresh) document.getElementById(id)?.replaceWith(fresh);
  }));
}

/**
 * A problem that is ticked takes the next place in the contest.
 * @param {HTMLElement} row
 */
function numberWhenTicked(row) {
  const [tick, place] = all(row, "input", HTMLInputElement);
  if (!tick || !place) return;
  tick.addEventListener("change", () => {
    const places = all(document, ".ordered [type=number]", HTMLInputElement).map((each) => Number(each.value));
    place.value = tick.checked ? String(Math.max(...places) + 1) : "";
  });
  place.addEventListener("input", () => { tick.checked ||= place.value !== ""; });
}

/** Nobody scrolls a projector's screen, so it turns its own pages. */
function turnPages() {
  setInterval(() => {
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    scrollTo({ top: isAtEnd ? 0 : scrollY + innerHeight * 0.8, behavior: "smooth" });
  }, 10000);
}

document.documentElement.classList.add("scripted");
showTimes(document);
runCountdowns(() => watchLiveParts(300));
watchLiveParts();
document.addEventListener("visibilitychange", () => watchLiveParts(0));
// Going back can show the page as it was left, with results that have changed since.
window.addEventListener("pageshow", ({ persisted }) => persisted && watchLiveParts(0));
followNews();
if (document.documentElement.matches(".projector")) turnPages();

document.addEventListener("input", ({ target }) => {
  const field = target instanceof Element && target.closest(".field");
  if (field) clearFaults(field);
  if (!(target instanceof HTMLInputElement) || target.id !== "address") return;
  all(document, "[data-address]", HTMLElement).forEach((each) => { each.textContent = target.value; });
});
// A new download ends the refusal of an output for the input before.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.closest("[data-input]")) return;
  setTimeout(() => {
    watchLiveParts(0);
    document.getElementById("submit")?.dispatchEvent(new Event("input"));
  }, 1000);
});

all(document, "[data-copy]", HTMLElement).forEach(addCopyButton);
all(document, "[data-names]", HTMLInputElement).forEach(suggestSlug);
all(document, ".ordered", HTMLElement).forEach(numberWhenTicked);
all(document, "[data-preview]", HTMLFormElement).forEach(previewStatement);
for (const form of all(document, "[data-upload]", HTMLFormElement)) {
  enhanceUpload(form);
  listChosen(form);
  previewOutputs(form);
}
for (const form of all(document, "[data-confirm]", HTMLFormElement)) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.dataset.confirm)) event.preventDefault();
  });
}
for (const input of all(document, "[data-zone]", HTMLInputElement)) {
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
for (const button of all(document, "[data-print]", HTMLElement)) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
