// Everything here only adds to pages that work without it.

import { runCountdowns, showTimes } from "./clock.js";
import { all, element, parse, whenQuiet } from "./dom.js";
import { watchLiveParts } from "./live.js";
import { previewOutputs } from "./pairing.js";
import { enhanceUpload } from "./upload.js";

/** @param {HTMLElement} block */
function addCopyButton(block) {
  const button = element("button", "", "Copy");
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
    button.textContent = "Copied";
    setTimeout(() => { button.textContent = "Copy"; }, 1500);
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
    body.set("action", "preview");
    // The form's buttons are named `action`, which hides the property of that name.
    const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body, signal });
    const fresh = parse(await response.text()).getElementById(id);
    if (fresh) document.getElementById(id)?.replaceWith(fresh);
  }));
}

document.documentElement.classList.add("scripted");
showTimes(document);
runCountdowns(() => watchLiveParts(300));
watchLiveParts();
document.addEventListener("visibilitychange", () => watchLiveParts(0));

all(document, "[data-copy]", HTMLElement).forEach(addCopyButton);
all(document, "[data-names]", HTMLInputElement).forEach(suggestSlug);
all(document, "[data-preview]", HTMLFormElement).forEach(previewStatement);
for (const form of all(document, "[data-upload]", HTMLFormElement)) {
  enhanceUpload(form);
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
