// Files in IndexedDB, where a site has room for thousands of replays. Every tab of the site shares
// them. Each commit raises a revision number, by which a tab knows that another has written since
// it last read.
import { arcadeName } from "./brand.js";

/** Bytes by name. @typedef {Map<string, Uint8Array>} Contents */
/** @typedef {{ revision: number, files: Contents }} Snapshot */

const stores = ["files", "state"];

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Connects for one transaction only, as a browser may drop a connection that is left open.
 * @param {IDBTransactionMode} mode
 */
async function begin(mode) {
  const request = indexedDB.open(arcadeName, 1);
  request.onupgradeneeded = () => stores.forEach((name) => request.result.createObjectStore(name));
  const database = await answer(request);
  const transaction = database.transaction(stores, mode, { durability: "strict" });
  database.close();
  const [files, state] = stores.map((name) => transaction.objectStore(name));
  /** @type {number} */
  const revision = (await answer(state.get("revision"))) ?? 0;
  return { transaction, files, state, revision };
}

/**
 * All that is stored. That is `known` itself, if nothing has been committed since.
 * @param {Snapshot} known
 * @returns {Promise<Snapshot>}
 */
export async function load(known) {
  const { files, revision } = await begin("readonly");
  if (revision === known.revision) {
    return known;
  }
  const [names, bytes] = await Promise.all([answer(files.getAllKeys()), answer(files.getAll())]);
  return { revision, files: new Map(names.map((name, index) => [String(name), bytes[index]])) };
}

/**
 * The files that are new in `after`, or written again, and with no bytes those that have gone.
 * @param {Contents} before
 * @param {Contents} after
 * @returns {[name: string, bytes: Uint8Array | undefined][]}
 */
export function changes(before, after) {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => [name, after.get(name)]);
}

/**
 * Makes all the changes from `known` to `wanted`, or none.
 * @param {Snapshot} known
 * @param {Contents} wanted
 * @returns {Promise<Snapshot | undefined>} Nothing, if another tab has committed since `known`.
 */
export async function commit(known, wanted) {
  const { transaction, files, state, revision } = await begin("readwrite");
  if (revision !== known.revision) {
    return undefined;
  }
  try {
    for (const [name, bytes] of changes(known.files, wanted)) {
      void (bytes ? files.put(bytes, name) : files.delete(name));
    }
    state.put(revision + 1, "revision");
  } catch (error) {
    transaction.abort();
    throw error;
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return { revision: revision + 1, files: wanted };
}
