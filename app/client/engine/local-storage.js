// Remembers small values in localStorage. Where the browser will not store them, they last as long as the page.
const MOST_ENTRIES = 500;

/** @param {string} name The name of one table of values. */
export function remembered(name) {
  const key = `prml-demos ${name}`;
  /** @type {Record<string, any>} */
  let entries = {};

  function read() {
    try {
      entries = { ...entries, ...JSON.parse(localStorage.getItem(key) ?? "{}") };
    } catch {
      // Storage is switched off.
    }
    return entries;
  }

  /**
   * @param {string} entry
   * @param {unknown} value Anything that JSON can hold.
   */
  function set(entry, value) {
    entries = Object.fromEntries(Object.entries({ ...read(), [entry]: value }).slice(-MOST_ENTRIES));
    try {
      localStorage.setItem(key, JSON.stringify(entries));
    } catch {
      // Storage is switched off, or full.
    }
  }

  return { get: (/** @type {string} */ entry) => read()[entry], names: () => Object.keys(read()), set };
}
