// Lists all that a form is about to send, also from its closed sections, each with a way to remove it.

import { all, element } from "./dom.js";

const LISTED_FILES = 8;

/**
 * @param {HTMLElement} control
 * @param {string} label
 * @param {() => void} remove
 * @returns {HTMLElement}
 */
function row(control, label, remove) {
  const button = element("button", "link", "Remove");
  button.setAttribute("type", "button");
  button.ariaLabel = `Remove ${label}`;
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
  const slot = input.name.startsWith("test:") ? `, for test ${input.name.slice(5)}` : "";
  const role = input.name === "file" || slot ? slot : ` (${input.name.split(":")[0]})`;
  const rows = files.slice(0, LISTED_FILES).map((file) => row(input, file.name + role, without([file])));
  if (files.length > LISTED_FILES) {
    rows.push(row(input, `${files.length - LISTED_FILES} more files`, without(files.slice(LISTED_FILES))));
  }
  return rows;
}

/**
 * @param {HTMLTextAreaElement} paste
 * @returns {HTMLElement[]}
 */
function pasteRows(paste) {
  const [test] = paste.form ? all(paste.form, "#text_test", HTMLSelectElement) : [];
  const label = `the pasted text${test ? `, for test ${test.value}` : ""}`;
  return paste.value ? [row(paste, label, () => { paste.value = ""; })] : [];
}

/** @param {HTMLFormElement} form */
export function listChosen(form) {
  const list = element("ul", "chosen");
  list.ariaLabel = "What will be sent";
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
