// Forms that send files: dropped folders, a progress bar, and errors that keep the chosen files.

import { all, clearFaults, faults, parse, say } from "./dom.js";

/** Folders of tools, which hold thousands of files and no outputs. */
const SKIPPED_FOLDERS = [".git", ".venv", "node_modules", "__pycache__"];

/**
 * Each file is named by its path, which can tell its test's group.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  while (!SKIPPED_FOLDERS.includes(entry.name)) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
  return files;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} cause
 */
function complain(form, cause) {
  const box = faults(cause);
  form.querySelector(".outcome")?.replaceChildren(box);
  box.focus();
}

/** @param {HTMLFormElement} form */
function acceptDrops(form) {
  const [input] = all(form, ".drop input", HTMLInputElement);
  if (!input) return;
  /** @param {DragEvent} event */
  const isOurs = ({ target, dataTransfer }) =>
    dataTransfer?.types.includes("Files") && !(target instanceof HTMLInputElement && target.type === "file" && target !== input);
  form.addEventListener("dragleave", () => form.classList.remove("dragging"));
  form.addEventListener("dragover", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    form.classList.add("dragging");
  });
  form.addEventListener("drop", async (event) => {
    form.classList.remove("dragging");
    if (!isOurs(event) || !event.dataTransfer) return;
    event.preventDefault();
    const dropped = [...event.dataTransfer.items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesUnder(entry) : file ? [file] : [];
    });
    const chosen = new DataTransfer();
    try {
      (await Promise.all(dropped)).flat().forEach((file) => chosen.items.add(file));
    } catch {
      return complain(form, say("unreadDrop"));
    }
    input.files = chosen.files;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/**
 * A form that edits something comes back with what others have changed meanwhile.
 * @param {HTMLFormElement} form
 * @param {Document} page
 */
function takeValues(form, page) {
  const theirs = page.querySelector("[name=shown]")?.closest("form");
  for (const source of theirs ? all(theirs, "[name=shown], [data-field] [name]:not([type=file])", HTMLElement) : []) {
    const own = form.elements.namedItem(source.getAttribute("name") ?? "");
    if (own && "value" in own && "value" in source) own.value = String(source.value);
    if (own instanceof HTMLInputElement && source instanceof HTMLInputElement) own.checked = source.checked;
  }
}

/**
 * Moves the errors from the page that the server drew to the same places in this one.
 * @param {HTMLFormElement} form
 * @param {XMLHttpRequest} request
 */
function showRefusal(form, request) {
  const page = parse(request.responseText);
  const boxes = all(page, ".faults", HTMLElement);
  clearFaults(form);
  takeValues(form, page);
  if (boxes.length === 0) complain(form, say("oddReply", { status: request.status }));
  for (const box of boxes) {
    const name = box.closest("[data-field]")?.getAttribute("data-field");
    const field = all(form, "[data-field]", HTMLElement).find((each) => each.dataset.field === name);
    (field ?? form.querySelector(".outcome"))?.append(box);
    box.closest("details")?.setAttribute("open", "");
    box.tabIndex = -1;
  }
  boxes[0]?.focus();
}

/**
 * Going back can bring the page back as it was left, and what has been sent must not go again.
 * @param {HTMLFormElement} form
 */
function empty(form) {
  for (const control of all(form, "input[type=file], textarea[name=text]", HTMLElement)) {
    if ("value" in control) control.value = "";
  }
  form.dispatchEvent(new Event("input"));
}

/** @param {HTMLFormElement} form */
function sendWithProgress(form) {
  const [bar] = all(form, "progress", HTMLProgressElement);
  if (!bar) return;
  /** @param {boolean} busy */
  const setBusy = (busy) => {
    bar.hidden = !busy;
    all(form, "button", HTMLButtonElement).forEach((button) => { button.disabled = busy; });
  };
  window.addEventListener("pageshow", () => setBusy(false));
  form.addEventListener("input", () => clearFaults(form));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    all(form, ".faults", HTMLElement).forEach((box) => box.remove());
    const request = new XMLHttpRequest();
    request.upload.addEventListener("progress", ({ loaded, total }) => { bar.value = loaded / (total || 1); });
    request.upload.addEventListener("load", () => bar.removeAttribute("value"));
    request.addEventListener("load", () => {
      if (request.status === 200) {
        empty(form);
        return location.assign(request.responseURL);
      }
      setBusy(false);
      showRefusal(form, request);
    });
    request.addEventListener("error", () => {
      setBusy(false);
      complain(form, say("notSent"));
    });
    // A button named `action` hides the property of that name.
    request.open("POST", form.getAttribute("action") ?? "");
    request.send(new FormData(form, event.submitter));
    setBusy(true);
  });
}

/** @param {HTMLFormElement} form */
export function enhanceUpload(form) {
  acceptDrops(form);
  sendWithProgress(form);
}
