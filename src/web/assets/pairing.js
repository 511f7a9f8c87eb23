// Shows what the server would make of the chosen files, before anything is spent.

import { element, faults, whenQuiet } from "./dom.js";

/** Larger plain files are paired by name alone, and not sent twice. */
const LARGEST_SENT = 2 << 20;
const LARGEST_ARCHIVE = 64 << 20;
const LISTED_OUTPUTS = 15;
const ARCHIVE = /\.(zip|tar|tgz|gz|7z|rar|xz|bz2|zst)$/i;

/**
 * @typedef {{outputs: {file: string, test: string}[], ignored: string[], missing: string[]}} Pairing
 * @typedef {{file: string, encoding: string, lines: number, first_lines: string[], sample_lines: string[], cases: string[]}} Reading
 */

/**
 * @param {string} label
 * @param {string[]} names
 * @returns {HTMLElement[]}
 */
function listed(label, names) {
  const more = names.length > 12 ? ` and ${names.length - 12} more` : "";
  return names.length ? [element("p", "", `${label}: ${names.slice(0, 12).join(", ")}${more}`)] : [];
}

/**
 * @param {Pairing} pairing
 * @returns {HTMLElement}
 */
function showPairing({ outputs, ignored, missing }) {
  /** @type {(some: Pairing["outputs"]) => HTMLElement} */
  const list = (some) => element("ul", "", ...some.map(({ file, test }) => element("li", "", `${file} → test ${test}`)));
  const rest = outputs.slice(LISTED_OUTPUTS);
  const more = rest.length ? [element("details", "", element("summary", "", `and ${rest.length} more`), list(rest))] : [];
  return element("div", "note", list(outputs.slice(0, LISTED_OUTPUTS)), ...more, ...listed("Ignored", ignored), ...listed("No output for", missing));
}

/**
 * @param {Reading} reading
 * @returns {HTMLElement}
 */
function showReading(reading) {
  /** @type {(label: string, lines: string[]) => HTMLElement} */
  const side = (label, lines) => element("div", "", element("p", "", label), element("pre", "", lines.join("\n")));
  const other = reading.cases.length ? side("The checker reads", reading.cases) : side("The sample's begins", reading.sample_lines);
  const sides = element("div", "halves", side("Yours begins", reading.first_lines), other);
  return element("div", "note", element("p", "", `${reading.file} was read as ${reading.encoding}. Lines: ${reading.lines}.`), sides);
}

/** @param {HTMLFormElement} form */
export function previewOutputs(form) {
  const { pairing, reading } = form.dataset;
  const [url, box] = [pairing ?? reading, form.querySelector(".pairing")];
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
        const whole = reading || isArchive || value.size <= LARGEST_SENT;
        chosen = true;
        archived += isArchive ? value.size : 0;
        body.append(name, whole ? value : new Blob([`${value.size} bytes`]), value.name);
      }
    }
    if (!chosen) return box.replaceChildren();
    if (archived > LARGEST_ARCHIVE) {
      return box.replaceChildren(element("p", "help", "An archive this large is matched to the tests when you submit it."));
    }
    const response = await fetch(url, { method: "POST", body, signal });
    // Being signed out is no fault of the files, and sending the form says what to do.
    if (response.status === 401) return box.replaceChildren();
    const reply = await response.json();
    const show = pairing ? showPairing : showReading;
    // The form may have been sent meanwhile, and have its refusal on show already.
    if (!response.ok && form.querySelector(".faults")) return;
    box.replaceChildren(response.ok ? show(reply) : faults(reply.errors));
  });
  form.addEventListener("input", () => {
    box.replaceChildren();
    preview();
  });
}
