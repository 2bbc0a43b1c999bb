// Files in and out of the page: those that the player picks or drops, and downloads.
import { element } from "./dom.js";

/**
 * Hands over each file that is dropped on the page or chosen with its button.
 * @param {(file: File) => void} open
 * @param {(folder: FileSystemDirectoryEntry) => void} openFolder
 */
export function acceptFiles(open, openFolder) {
  const picker = element("picker", HTMLInputElement);
  element("open", HTMLButtonElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) {
      open(picker.files[0]);
    }
    // Or the same file could not be chosen twice running.
    picker.value = "";
  });
  for (const type of ["dragenter", "dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
    });
  }
  addEventListener("drop", (event) => {
    const entry = event.dataTransfer?.items[0]?.webkitGetAsEntry();
    if (entry?.isDirectory) {
      openFolder(/** @type {FileSystemDirectoryEntry} */ (entry));
    } else if (event.dataTransfer?.files[0]) {
      open(event.dataTransfer.files[0]);
    }
  });
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const link = element("download", HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}
