// Forms that send files: dropped folders, a progress bar, and errors that keep the chosen files.

import { all, faults, parse } from "./dom.js";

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
 * @param {string[]} causes
 */
function complain(form, causes) {
  form.querySelector(".outcome")?.replaceChildren(faults(causes));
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
      return complain(form, ["Some of what was dropped could not be read. Choose the files instead."]);
    }
    input.files = chosen.files;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/**
 * Moves the errors from the page that the server drew to the same places in this one.
 * @param {HTMLFormElement} form
 * @param {XMLHttpRequest} request
 */
function showRefusal(form, request) {
  const boxes = all(parse(request.responseText), ".faults", HTMLElement);
  if (boxes.length === 0) complain(form, [`The server answered ${request.status}. Nothing was stored.`]);
  for (const box of boxes) {
    const name = box.closest("[data-field]")?.getAttribute("data-field");
    const field = all(form, "[data-field]", HTMLElement).find((each) => each.dataset.field === name);
    (field ?? form.querySelector(".outcome"))?.append(box);
    box.closest("details")?.setAttribute("open", "");
  }
  form.querySelector(".pairing .faults")?.remove();
  boxes[0]?.scrollIntoView({ block: "nearest" });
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
  // Going back can bring the page back as it was left.
  window.addEventListener("pageshow", () => setBusy(false));
  form.addEventListener("input", () => form.querySelector(".outcome")?.replaceChildren());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    all(form, ".outcome .faults, .field .faults", HTMLElement).forEach((box) => box.remove());
    const request = new XMLHttpRequest();
    request.upload.addEventListener("progress", ({ loaded, total }) => { bar.value = loaded / (total || 1); });
    request.upload.addEventListener("load", () => bar.removeAttribute("value"));
    request.addEventListener("load", () => {
      if (request.status === 200) return location.assign(request.responseURL);
      setBusy(false);
      showRefusal(form, request);
    });
    request.addEventListener("error", () => {
      setBusy(false);
      complain(form, ["The upload did not get through. Send it again; if a file has changed since you chose it, choose it again first."]);
    });
    request.open("POST", form.action);
    request.send(new FormData(form));
    setBusy(true);
  });
}

/** @param {HTMLFormElement} form */
export function enhanceUpload(form) {
  acceptDrops(form);
  sendWithProgress(form);
}
