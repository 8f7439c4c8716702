// Small things that the browser remembers. Where it will not store them, they last for the page.
const MOST = 500;

export function remembered(name) {
  const key = `prml-demos ${name}`;
  let kept = {};

  function read() {
    try {
      kept = { ...kept, ...JSON.parse(localStorage.getItem(key)) };
    } catch {
      // Storage is switched off.
    }
    return kept;
  }

  function set(entry, value) {
    kept = Object.fromEntries(Object.entries({ ...read(), [entry]: value }).slice(-MOST));
    try {
      localStorage.setItem(key, JSON.stringify(kept));
    } catch {
      // Storage is switched off, or full.
    }
  }

  return { get: (entry) => read()[entry], names: () => Object.keys(read()), set };
}
