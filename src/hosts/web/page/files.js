// The arcade's settings, scores and replays. The arcade cannot wait, so it reads and writes a copy
// in memory. Each write also goes to the journal at once, and to the database a moment later. If
// another tab has saved in the meantime, the two sets of scores are merged first.
import { changes, commit, load } from "./database.js";
import { Journal } from "./journal.js";

/** @typedef {import("./database.js").Contents} Contents */
/** @typedef {import("./halfspace.js").Files} Files */

/** In milliseconds: how soon a save that failed is tried again. */
const retryDelay = 5000;

/** Files in memory alone. @implements {Files} */
export class Folder {
  /** @param {Contents} contents It is copied. */
  constructor(contents = new Map()) {
    this.contents = new Map(contents);
  }

  /** @param {string} name */
  read(name) {
    return this.contents.get(name) ?? null;
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  write(name, bytes) {
    this.contents.set(name, bytes.slice());
  }

  /** @param {string} name */
  remove(name) {
    this.contents.delete(name);
  }

  /** @param {string} folder */
  list(folder) {
    return [...this.contents.keys()]
      .filter((name) => name.startsWith(folder))
      .map((name) => name.slice(folder.length));
  }
}

/** Why storage failed, for the player. @param {unknown} error */
function causeOf(error) {
  if (error instanceof DOMException && error.name === "QuotaExceededError") {
    return "the browser's storage is full";
  }
  if (error instanceof DOMException && error.name === "SecurityError") {
    return "the browser's storage is turned off";
  }
  return error instanceof Error ? error.message : "the browser's storage has failed";
}

/** The files that outlast the page. Call `sync` before the first read. */
export class SavedFiles extends Folder {
  /** Why some file would be lost with the page, or "". */
  trouble = "";
  /** Hears of each change to `trouble`. */
  onTrouble = () => {};

  #program;
  #journal = new Journal();
  /** What the database held when this tab last looked. @type {import("./database.js").Snapshot} */
  #stored = { revision: 0, files: new Map() };
  /** The names of the files that have yet to go to the journal. @type {Set<string>} */
  #written = new Set();
  #queue = Promise.resolve();
  #retry = 0;

  /** @param {import("./halfspace.js").Program} program */
  constructor(program) {
    super();
    this.#program = program;
  }

  /** @type {Folder["write"]} */
  write(name, bytes) {
    super.write(name, bytes);
    this.#written.add(name);
    // As soon as the arcade has returned, which is still before a tab can close.
    queueMicrotask(() => this.#updateJournal());
    void this.#inTurn(() => this.#save());
  }

  /** @type {Folder["remove"]} */
  remove(name) {
    super.remove(name);
    this.#journal.remove(name);
    void this.#inTurn(() => this.#save());
  }

  /** Takes in what other tabs and earlier visits have saved, and saves all that is unsaved. */
  sync() {
    return this.#inTurn(async () => {
      await this.#catchUp();
      await this.#save();
    });
  }

  /**
   * Adds the scores of another folder, and each of its files whose name is new. Throws, and changes
   * nothing, if either folder is from a newer version. Call `sync` to save them.
   * @param {Contents} other
   * @returns {import("./halfspace.js").Merged}
   */
  add(other) {
    const { files, result } = this.#merged(this.contents, other);
    this.contents = files;
    return result;
  }

  /**
   * Does a job once those before it are done, and notes whether all is safe then.
   * @param {() => Promise<void>} job
   */
  #inTurn(job) {
    this.#queue = this.#queue.then(job).then(
      () => this.#report(""),
      (error) => {
        const safe = this.#unsaved().every(
          ([name, bytes]) => !bytes || this.#journal.holds(name, bytes),
        );
        this.#report(safe ? "" : causeOf(error));
        clearTimeout(this.#retry);
        this.#retry = safe ? 0 : window.setTimeout(() => this.sync(), retryDelay);
      },
    );
    return this.#queue;
  }

  /** @param {string} trouble */
  #report(trouble) {
    if (trouble !== this.trouble) {
      this.trouble = trouble;
      this.onTrouble();
    }
  }

  #unsaved() {
    return changes(this.#stored.files, this.contents);
  }

  async #save() {
    while (this.#unsaved().length > 0) {
      const stored = await commit(this.#stored, new Map(this.contents));
      if (stored) {
        this.#stored = stored;
      } else {
        await this.#catchUp();
      }
    }
    this.#journal.clear();
  }

  async #catchUp() {
    try {
      this.#rebase(await load(this.#stored));
    } finally {
      this.#updateJournal();
    }
  }

  /** Takes in what others have left in the journal, and only then writes over it. */
  #updateJournal() {
    const news = this.#journal.news();
    if (news.size > 0) {
      const ours = new Map([...this.contents].filter(([name]) => this.#written.has(name)));
      try {
        this.contents = this.#overlay(ours, this.#overlay(news, this.contents));
      } catch {
        return; // it is a newer version's, and is left alone
      }
      this.#journal.acknowledge(news);
    }
    for (const name of [...this.#written, ...news.keys()]) {
      const bytes = this.contents.get(name);
      if (bytes && !this.#journal.holds(name, bytes)) {
        this.#journal.write(name, bytes);
      }
    }
    this.#written.clear();
  }

  /**
   * Lays what this tab has not yet saved over what the database holds now.
   * @param {import("./database.js").Snapshot} stored
   */
  #rebase(stored) {
    if (stored === this.#stored) {
      return;
    }
    // A lower revision means that the database was cleared, and then all is unsaved.
    const base = stored.revision < this.#stored.revision ? new Map() : this.#stored.files;
    const unsaved = changes(base, this.contents);
    const written = new Map(unsaved.flatMap(([name, bytes]) => (bytes ? [[name, bytes]] : [])));
    this.contents = this.#overlay(written, stored.files);
    unsaved.forEach(([name, bytes]) => bytes || this.contents.delete(name));
    this.#stored = stored;
  }

  /**
   * The newer of each file, but with the scores of both.
   * @param {Contents} newer
   * @param {Contents} older
   */
  #overlay(newer, older) {
    const both = new Map([...older, ...newer]);
    const clash = [...newer.keys()].some((name) => older.has(name));
    return clash ? this.#merged(both, older).files : both;
  }

  /**
   * @param {Contents} ours
   * @param {Contents} theirs
   */
  #merged(ours, theirs) {
    const [from, into] = [new Folder(theirs), new Folder(ours)];
    const result = this.#program.mergeScores(from, into);
    if ("error" in result) {
      throw new Error(result.error);
    }
    return { files: new Map([...from.contents, ...into.contents]), result };
  }
}
