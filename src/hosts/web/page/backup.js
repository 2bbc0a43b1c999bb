// Everything that the page has saved, as one file that the player can hold on to, and the dialog
// that exports and imports it. The file is JSON: each name of the data folder with its bytes in
// base64.
import { arcadeName, arcadeTitle } from "./brand.js";
import { element } from "./dom.js";
import { fromLatin1, toLatin1 } from "./journal.js";
import { download } from "./transfer.js";

/** @typedef {import("./database.js").Contents} Contents */

const format = `${arcadeName}-backup`;
const version = 1;
/** A browser's strings end at about twice this. */
const mostBytes = 256 << 20;

/** @param {Contents} contents */
function encode(contents) {
  const files = [...contents].map(([name, bytes]) => [name, btoa(toLatin1(bytes))]);
  return JSON.stringify({ format, version, files: Object.fromEntries(files) }, null, 1);
}

/**
 * Whether a file begins as a backup does, and not as a replay.
 * @param {File} file
 */
export async function isBackup(file) {
  return /^\s*\{/.test(await file.slice(0, 256).text());
}

/**
 * Throws if it is not a whole backup.
 * @param {File} file
 * @returns {Promise<Contents>}
 */
async function decode(file) {
  if (file.size > mostBytes) {
    throw new Error(`it is over the limit of ${mostBytes >> 20} MB`);
  }
  const text = await file.text();
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw new Error(text.includes(format) ? "it is damaged or cut short" : "it is not a backup");
  }
  if (backup?.format !== format || !(backup.version >= 1) || !(backup.files instanceof Object)) {
    throw new Error("it is not a backup");
  }
  if (backup.version > version) {
    throw new Error(`version ${backup.version} is from a newer ${arcadeTitle}`);
  }
  return new Map(
    Object.entries(backup.files).map(([name, base64]) => {
      try {
        return [name, fromLatin1(atob(base64))];
      } catch {
        throw new Error(`${name} in it is damaged`);
      }
    }),
  );
}

/**
 * @param {number} count
 * @param {string} thing
 */
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

export class Backup {
  #dialog = element("backup-dialog", HTMLDialogElement);
  #files;
  #onImport;
  #asked = false;

  /**
   * @param {import("./files.js").SavedFiles} files
   * @param {(imported: Contents) => void} onImport Is called once the scores have been added.
   */
  constructor(files, onImport) {
    this.#files = files;
    this.#onImport = onImport;
    element("backup", HTMLButtonElement).addEventListener("click", () => this.#show(""));
    element("export", HTMLButtonElement).addEventListener("click", () => this.#export());
    element("import", HTMLButtonElement).addEventListener("click", () =>
      element("picker", HTMLInputElement).click(),
    );
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /**
   * Once there is a score, asks the browser not to clear the storage by itself. Some browsers ask
   * the player in turn, so this is not to be called in play.
   */
  askToPersist() {
    if (!this.#asked && this.#files.read("scores.toml")) {
      this.#asked = true;
      // Only a page that came over HTTPS may ask, and a refusal shows in the dialog.
      navigator.storage?.persist?.().catch(() => {});
    }
  }

  /** @param {File} file */
  async import(file) {
    let merged;
    try {
      const imported = await decode(file);
      await this.#files.sync();
      merged = this.#files.add(imported);
      this.#onImport(imported);
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      await this.#show(`${file.name}: ${cause}. Nothing has changed.`);
      return;
    }
    await this.#files.sync();
    const damage = merged.damage ? ` ${merged.damage}.` : "";
    await this.#show(`${file.name}: ${counted(merged.added, "new score")}.${damage}`);
  }

  async #export() {
    await this.#files.sync();
    const now = new Date();
    const day = [now.getFullYear(), now.getMonth() + 1, now.getDate()]
      .map((part) => String(part).padStart(2, "0"))
      .join("-");
    download(`${arcadeName}-${day}.json`, encode(this.#files.contents));
  }

  /** @param {string} outcome */
  async #show(outcome) {
    const { contents, trouble } = this.#files;
    const replays = [...contents.keys()].filter((name) => name.endsWith(".hsr")).length;
    const persists = await navigator.storage?.persisted?.().catch(() => false);
    const saved = `Your scores, your options and ${counted(replays, "replay")} are in this browser`;
    element("backup-state", HTMLElement).textContent = trouble
      ? `Not everything is saved: ${trouble}. Export now, or it goes when this tab closes.`
      : persists
        ? `${saved}, until you clear its site data.`
        : `${saved}, which may clear them if it runs short of room or you stay away.`;
    element("backup-outcome", HTMLElement).textContent = outcome;
    if (!this.#dialog.open) {
      this.#dialog.showModal();
    }
  }
}
