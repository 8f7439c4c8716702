// Saves the changes that Python has not yet answered, and repeats them after a reload. They are not
// in the address yet, so they would otherwise be lost.

/**
 * @param {Page} page
 * @param {{store: Store, history: LinkHistory}} parts
 */
export function keepThroughReloads(page, { store, history }) {
  const key = () => `prml-demos unsent ${history.page?.()} ${history.link()}`;

  function save() {
    const request = store.unanswered();
    try {
      if (request) sessionStorage.setItem(key(), JSON.stringify(request));
      else sessionStorage.removeItem(key());
    } catch {
      // Storage is switched off, or full.
    }
  }

  page.on("pagehide", save, { target: window });
  // A phone may discard a tab that is out of sight, with no further event.
  page.on("visibilitychange", save, { target: document });

  try {
    const saved = sessionStorage.getItem(key());
    sessionStorage.removeItem(key());
    if (saved) store.repeat(JSON.parse(saved));
  } catch {
    // Storage is switched off.
  }
}
