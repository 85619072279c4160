// Files and text that are dropped on the page, pasted outside any field, or chosen.
import { create, find, h } from "../dom.js";
/** @import { Upload } from "../types.js" */

/** @typedef {{ text: string, files?: undefined } | { files: File[], text?: undefined }} Arrival */

/** @type {(arrival: Arrival) => void} */
let receive = () => {};

/** @param {DataTransfer | null} data @returns {Arrival | null} */
function arrivalOf(data) {
  const text = data?.getData("text/plain") ?? "";
  const files = [...data?.files ?? []].filter((file) => !text || !file.type.startsWith("image/")); // a spreadsheet adds a picture of its cells
  return files.length ? { files } : text.trim() ? { text } : null;
}

/** @param {Event} event @param {DataTransfer | null} data */
function arrive(event, data) {
  const arrival = arrivalOf(data);
  const isInField = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  if (!arrival || event.defaultPrevented || isInField && !arrival.files) return;
  event.preventDefault();
  /** @type {HTMLDialogElement | null} */ (find("dialog[open]"))?.close();
  receive(arrival);
}

/** @param {ClipboardEvent} event */
const pasted = (event) => arrive(event, event.clipboardData);
/** @param {DragEvent} event */
const dropped = (event) => arrive(event, event.dataTransfer);
/** @param {DragEvent} event */
const draggedOver = (event) => event.dataTransfer?.types.some((type) => type === "Files" || type === "text/plain") && event.preventDefault();

/** @param {(arrival: Arrival) => void} receiver in place of any before */
export function catchArrivals(receiver) {
  receive = receiver;
  document.addEventListener("paste", pasted);
  document.addEventListener("drop", dropped);
  document.addEventListener("dragover", draggedOver);
}

/** @param {(arrival: Arrival) => void} receiver */
export function chooseFiles(receiver) {
  create(h("input", { type: "file", multiple: true, onchange: (event) => receiver({ files: [...event.target.files] }) })).click();
}

/** @param {File} file @returns {Promise<Upload>} */
export function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read; if it is a folder, bring the files that are in it`));
    reader.readAsDataURL(new Blob([file]));
  });
}
