// Lists all that a form is about to send, also from its closed sections, each with a way to remove it.

import { all, element, say } from "./dom.js";

const LISTED_FILES = 8;

/**
 * @param {HTMLElement} control
 * @param {string} label
 * @param {() => void} remove
 * @returns {HTMLElement}
 */
function row(control, label, remove) {
  const button = element("button", "link", say("remove"));
  button.setAttribute("type", "button");
  button.ariaLabel = say("removeNamed", { name: label });
  button.addEventListener("click", () => {
    remove();
    control.dispatchEvent(new Event("input", { bubbles: true }));
    (control.closest("details:not([open])")?.querySelector("summary") ?? control).focus();
  });
  return element("li", "", element("span", "", label), button);
}

/**
 * @param {HTMLInputElement} input
 * @returns {HTMLElement[]}
 */
function fileRows(input) {
  const files = [...(input.files ?? [])];
  /** @param {File[]} unwanted */
  const without = (unwanted) => () => {
    const left = new DataTransfer();
    files.filter((file) => !unwanted.includes(file)).forEach((file) => left.items.add(file));
    input.files = left.files;
  };
  /** @param {File} file */
  const label = ({ name }) => {
    if (input.name.startsWith("test:")) return say("forTest", { name, test: input.name.slice(5) });
    if (input.name === "source") return say("source", { name });
    return input.name === "file" ? name : `${name} (${input.name.split(":")[0]})`;
  };
  const rows = files.slice(0, LISTED_FILES).map((file) => row(input, label(file), without([file])));
  if (files.length > LISTED_FILES) {
    rows.push(row(input, say("moreFiles", { count: files.length - LISTED_FILES }), without(files.slice(LISTED_FILES))));
  }
  return rows;
}

/**
 * @param {HTMLTextAreaElement} paste
 * @returns {HTMLElement[]}
 */
function pasteRows(paste) {
  const [test] = paste.form ? all(paste.form, "#text_test", HTMLSelectElement) : [];
  const label = test ? say("forTest", { name: say("pasted"), test: test.value }) : say("pasted");
  return paste.value ? [row(paste, label, () => { paste.value = ""; })] : [];
}

/** @param {HTMLFormElement} form */
export function listChosen(form) {
  const list = element("ul", "chosen");
  list.ariaLabel = say("chosen");
  form.querySelector(".pairing, .outcome")?.before(list);
  const draw = () => list.replaceChildren(
    ...all(form, "input[type=file]", HTMLInputElement).flatMap(fileRows),
    ...all(form, "textarea[name=text]", HTMLTextAreaElement).flatMap(pasteRows),
  );
  form.addEventListener("input", draw);
  // A browser puts back what a form held only after its scripts have run.
  window.addEventListener("pageshow", draw);
  draw();
}
