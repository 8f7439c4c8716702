// The files that this browser keeps. A tag is a file's key, then a name for one reading of it.
const keyOf = (tag) => tag.split("-")[0];
// No secret: a session serves only the file that it was sent.
const newName = () => Date.now().toString(36);

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function storage() {
  const opening = indexedDB.open("prml-demos");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await settled(opening)).transaction("files", "readwrite").objectStore("files");
}

async function stored() {
  const files = await storage();
  const [keys, values] = await Promise.all([files.getAllKeys(), files.getAll()].map(settled));
  return values.map((file, i) => ({ readings: {}, used: parseInt(keys[i], 36), ...file, key: keys[i] }));
}

function isSame(one, other) {
  if (one.name !== other.name || one.bytes.byteLength !== other.bytes.byteLength) return false;
  const [a, b] = [one, other].map(({ bytes }) => new Uint8Array(bytes));
  return a.every((byte, i) => byte === b[i]);
}

export function createShelf() {
  // A private window may refuse storage. Then a file lasts as long as the page.
  const unstored = new Map();

  /** The files, latest first. */
  async function list() {
    const files = (await stored().catch(() => [])).filter(({ key }) => !unstored.has(key));
    return [...unstored.values(), ...files].sort((a, b) => b.used - a.used);
  }

  async function forget(key) {
    if (!unstored.delete(key)) await settled((await storage()).delete(key));
  }

  return {
    list,
    forget,

    /** The file and the reading that a tag stands for, if this browser has them. */
    async find(tag) {
      const file = (await list()).find(({ key }) => key === keyOf(tag));
      const reading = tag === file?.key ? {} : file?.readings[tag];
      return reading && { file, reading };
    },

    /** The file's entry, or a new one that is not yet kept. */
    async entry(name, bytes) {
      const fresh = { key: newName(), name, bytes, readings: {} };
      return (await list()).find((file) => isSame(file, fresh)) ?? fresh;
    },

    tag(file, reading) {
      const known = Object.entries(file.readings);
      const same = known.find(([, other]) => JSON.stringify(other) === JSON.stringify(reading));
      return same?.[0] ?? `${file.key}-${newName()}`;
    },

    /** Returns false if the browser would not store it. Only the person ever deletes a file. */
    async keep(file, tag, reading) {
      const kept = { ...file, readings: { ...file.readings, [tag]: reading }, last: reading, used: Date.now() };
      try {
        const { transaction } = (await storage()).put(kept, kept.key);
        await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
        unstored.delete(kept.key);
      } catch {
        unstored.set(kept.key, kept);
      }
      return !unstored.has(kept.key);
    },
  };
}
