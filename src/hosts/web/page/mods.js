// Mods that are dropped on the page, as a zip file or a folder. These only fetch the bytes, within
// the limits: the arcade checks the mod, stores it and draws its name.

/** @typedef {import("./halfspace.js").Program} Program */
/** @typedef {import("./halfspace.js").Arcade} Arcade */

/**
 * Whether a file begins as a zip file does.
 * @param {File} file
 */
export async function isZip(file) {
  return (await file.slice(0, 2).text()) === "PK";
}

/**
 * @param {Program} program
 * @param {Arcade} arcade
 * @param {File} file
 * @returns {Promise<string>} Why it cannot be installed, or "".
 */
export async function installZip(program, arcade, file) {
  if (file.size > program.maxModZipBytes) {
    return `${file.name}: over the limit of ${program.maxModZipBytes} bytes in a zip file`;
  }
  return arcade.installZip(new Uint8Array(await file.arrayBuffer()), file.name);
}

/**
 * All that is in a folder and below it, but for what is hidden.
 * @param {FileSystemDirectoryEntry} folder
 * @returns {AsyncGenerator<FileSystemEntry>}
 */
async function* entriesOf(folder) {
  const reader = folder.createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) {
      return;
    }
    for (const entry of batch.filter(({ name }) => !name.startsWith("."))) {
      yield entry;
      if (entry.isDirectory) {
        yield* entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
      }
    }
  }
}

/**
 * @param {Program} program
 * @param {Arcade} arcade
 * @param {FileSystemDirectoryEntry} folder
 * @returns {Promise<string>} Why it cannot be installed, or "".
 */
export async function installFolder(program, arcade, folder) {
  /** @type {import("./halfspace.js").DroppedFile[]} */
  const files = [];
  let [entries, total] = [0, 0];
  for await (const entry of entriesOf(folder)) {
    if (++entries > program.maxModEntries) {
      return `${folder.name}: over the limit of ${program.maxModEntries} files and folders`;
    }
    if (entry.isFile) {
      /** @type {File} */
      const file = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      if ((total += file.size) > program.maxModZipBytes) {
        return `${folder.name}: over the limit of ${program.maxModZipBytes} bytes in a folder`;
      }
      const name = entry.fullPath.slice(folder.fullPath.length + 1);
      files.push({ name, size: file.size, bytes: new Uint8Array(await file.arrayBuffer()) });
    }
  }
  return arcade.installFolder(files, folder.name);
}
