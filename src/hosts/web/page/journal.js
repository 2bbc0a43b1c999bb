// Files in localStorage, one character to a byte. A write there is done at once, even as the tab
// closes, so each file waits in it until the database has it. It holds only about 5 MB. Release
// 0.1.0 stored everything here in the same form, and so its files move on as any others do.
import { arcadeName } from "./brand.js";

const prefix = `${arcadeName}/`;

/** @param {Uint8Array} bytes */
export function toLatin1(bytes) {
  // A call takes only so many arguments.
  const step = 8192;
  let text = "";
  for (let start = 0; start < bytes.length; start += step) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + step));
  }
  return text;
}

/** @param {string} text */
export function fromLatin1(text) {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; ++index) {
    bytes[index] = text.charCodeAt(index);
  }
  return bytes;
}

/** localStorage, unless the browser has turned it off. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export class Journal {
  /** The entries that this tab has written or read. @type {Map<string, { bytes: Uint8Array, text: string }>} */
  #known = new Map();

  /** The entries that others have left: other tabs, and earlier visits. */
  news() {
    /** @type {import("./database.js").Contents} */
    const files = new Map();
    for (const key of Object.keys(storage() ?? {}).filter((key) => key.startsWith(prefix))) {
      const [name, text] = [key.slice(prefix.length), localStorage.getItem(key) ?? ""];
      if (text !== this.#known.get(name)?.text) {
        files.set(name, fromLatin1(text));
      }
    }
    return files;
  }

  /**
   * Notes that these entries have been taken in.
   * @param {import("./database.js").Contents} files
   */
  acknowledge(files) {
    files.forEach((bytes, name) => this.#known.set(name, { bytes, text: toLatin1(bytes) }));
  }

  /**
   * Writes an entry, if there is room.
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  write(name, bytes) {
    try {
      const text = toLatin1(bytes);
      localStorage.setItem(prefix + name, text);
      this.#known.set(name, { bytes, text });
    } catch {
      // The database will most likely take it. If not, `holds` tells.
    }
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  holds(name, bytes) {
    return this.#known.get(name)?.bytes === bytes;
  }

  /**
   * Removes an entry, unless another tab has written it since.
   * @param {string} name
   */
  remove(name) {
    const known = this.#known.get(name);
    if (known && known.text === localStorage.getItem(prefix + name)) {
      localStorage.removeItem(prefix + name);
    }
    this.#known.delete(name);
  }

  /** Removes all that this tab knows of. */
  clear() {
    [...this.#known.keys()].forEach((name) => this.remove(name));
  }
}
