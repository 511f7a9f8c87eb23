// Shows what the server would make of the chosen files, before anything is spent.

import { all, element, parse, say, whenQuiet } from "./dom.js";

/** Larger plain files are paired by name alone, and not sent twice. */
const LARGEST_SENT = 2 << 20;
const LARGEST_ARCHIVE = 64 << 20;
const ARCHIVE = /\.(zip|tar|tgz|gz|7z|rar|xz|bz2|zst)$/i;

/** @param {HTMLFormElement} form */
export function previewOutputs(form) {
  const [url, box] = [form.querySelector("[formaction]")?.getAttribute("formaction"), form.querySelector(".pairing")];
  if (!url || !box) return;
  const preview = whenQuiet(async (signal) => {
    const body = new FormData();
    let [chosen, archived] = [false, 0];
    for (const [name, value] of new FormData(form)) {
      if (typeof value === "string") {
        chosen ||= name === "text" && value !== "";
        body.append(name, value);
      } else if (value.name && name !== "source") {
        const isArchive = ARCHIVE.test(value.name);
        const whole = "reading" in form.dataset || isArchive || value.size <= LARGEST_SENT;
        chosen = true;
        archived += isArchive ? value.size : 0;
        body.append(name, whole ? value : new Blob([`${value.size} bytes`]), value.name);
      }
    }
    if (!chosen) return box.replaceChildren();
    if (archived > LARGEST_ARCHIVE) {
      return box.replaceChildren(element("p", "help", say("largeArchive")));
    }
    const response = await fetch(url, { method: "POST", body, signal });
    // Being signed out is no fault of the files, and sending the form says what to do.
    if (response.status === 401) return box.replaceChildren();
    const page = parse(await response.text());
    // The form may have been sent meanwhile, and have its refusal on show already.
    if (!response.ok && form.querySelector(".faults")) return;
    const shown = all(page, response.ok ? ".pairing > *" : ".faults", HTMLElement);
    shown.forEach((each) => each.removeAttribute("autofocus"));
    box.replaceChildren(...shown);
  });
  form.addEventListener("input", () => {
    box.replaceChildren();
    preview();
  });
}
