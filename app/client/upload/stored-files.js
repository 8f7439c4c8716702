// Stores the person's files in this browser, in IndexedDB. A link names a file by a tag, which is the
// file's key, a hyphen, and a name for one way of reading it.

// A name need not be hard to guess, because a session can reach only the files that it was sent.
const newName = () => Date.now().toString(36);

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function storage() {
  const opening = indexedDB.open("prml-demos");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await resultOf(opening)).transaction("files", "readwrite").objectStore("files");
}

/** @returns {Promise<StoredFile[]>} */
async function stored() {
  const files = await storage();
  const [keys, values] = await Promise.all([resultOf(files.getAllKeys()), resultOf(files.getAll())]);
  return values.map((file, i) => ({ readings: {}, used: parseInt(String(keys[i]), 36), ...file, key: keys[i] }));
}

/**
 * @param {StoredFile} one
 * @param {StoredFile} other
 */
function isSame(one, other) {
  if (one.name !== other.name || one.bytes.byteLength !== other.bytes.byteLength) return false;
  const [a, b] = [one, other].map(({ bytes }) => new Uint8Array(bytes));
  return a.every((byte, i) => byte === b[i]);
}

export function createStoredFiles() {
  // A private window may refuse storage. Then a file lasts as long as the page.
  /** @type {Map<string, StoredFile>} */
  const unstored = new Map();

  /** Return the files, with the one that was used last first. */
  async function list() {
    const files = (await stored().catch(() => [])).filter(({ key }) => !unstored.has(key));
    return [...unstored.values(), ...files].sort((a, b) => b.used - a.used);
  }

  /** @param {string} key */
  async function forget(key) {
    if (!unstored.delete(key)) await resultOf((await storage()).delete(key));
  }

  return {
    list,
    forget,

    /**
     * Return the file and the reading that a tag stands for, if this browser has them.
     * @param {string} tag
     */
    async find(tag) {
      const file = (await list()).find(({ key }) => key === tag.split("-")[0]);
      const reading = tag === file?.key ? {} : file?.readings[tag];
      return file && reading && { file, reading };
    },

    /**
     * Return the stored file with this name and content, or else a new one that is not yet stored.
     * @param {string} name
     * @param {ArrayBuffer} bytes
     * @returns {Promise<StoredFile>}
     */
    async findOrCreate(name, bytes) {
      const fresh = { key: newName(), name, bytes, readings: {}, used: 0 };
      return (await list()).find((file) => isSame(file, fresh)) ?? fresh;
    },

    /**
     * Return the tag that this reading of the file already has, or a new one.
     * @param {StoredFile} file
     * @param {Reading} reading
     */
    tagFor(file, reading) {
      const known = Object.entries(file.readings);
      const same = known.find(([, other]) => JSON.stringify(other) === JSON.stringify(reading));
      return same?.[0] ?? `${file.key}-${newName()}`;
    },

    /**
     * Store a file, or return false if the browser will not. Only the person ever deletes one.
     * @param {StoredFile} file
     * @param {string} tag
     * @param {Reading} reading
     */
    async save(file, tag, reading) {
      const saved = { ...file, readings: { ...file.readings, [tag]: reading }, last: reading, used: Date.now() };
      try {
        const files = await storage();
        files.put(saved, saved.key);
        await new Promise((oncomplete, onabort) => Object.assign(files.transaction, { oncomplete, onabort }));
        unstored.delete(saved.key);
      } catch {
        unstored.set(saved.key, saved);
      }
      return !unstored.has(saved.key);
    },
  };
}
