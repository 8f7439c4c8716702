// Changes that Python has yet to answer are not in the address, so a reload would lose them.
export function keepThroughReloads(page, { store, history }) {
  const key = () => `prml-demos unsent ${history.page()} ${history.link()}`;

  function save() {
    const request = store.unanswered();
    try {
      if (request) sessionStorage.setItem(key(), JSON.stringify(request));
      else sessionStorage.removeItem(key());
    } catch {
      // Storage is switched off, or full.
    }
  }

  function restore() {
    try {
      const request = JSON.parse(sessionStorage.getItem(key()));
      sessionStorage.removeItem(key());
      if (request) store.repeat(request);
    } catch {
      // Storage is switched off.
    }
  }

  page.on("pagehide", save, { target: window });
  // A phone may discard a tab that is out of sight, with no further event.
  page.on("visibilitychange", save, { target: document });
  restore();
}
