// Where the link is kept. A history has `link()`, `push(link)` and `replace(link)`, `page()` for
// its app's address, and perhaps `title(text)` and `listen(open, signal)` for Back and Forward.
// Safari allows a page 100 writes in 30 seconds, and throws at the next.
const BETWEEN_WRITES_MS = 400;

/**
 * The browser's own. In an iframe it adds no entries, which would be the host page's.
 * A static host's addresses need the `slash` that ends the app's folder.
 */
export function addressBar({ slash = "" } = {}) {
  const write = (method) => (link) => history[method](null, "", link.replace(/\?|$/, `${slash}$&`));
  const path = () => location.pathname.replace(/\/$/, "");
  const link = () => path().split("/").at(-1) + location.search;
  return {
    link,
    outlastsReloads: true,
    page: () => location.origin + path() + slash,
    push: write(window.top === window ? "pushState" : "replaceState"),
    replace: write("replaceState"),
    title(text) {
      if (document.title !== text) document.title = text;
    },
    listen: (open, signal) => addEventListener("popstate", () => open(link()), { signal }),
  };
}

/** One entry in `history` for each gesture, however many frames it draws. */
export function createJournal(page, history) {
  let recorded = null;
  let deferred = null;
  let timer = 0;

  /** Write now, and hold further replacements back for a while. A refused write is tried again. */
  function write(method, link) {
    clearTimeout(timer);
    deferred = null;
    timer = setTimeout(() => {
      timer = 0;
      flush();
    }, BETWEEN_WRITES_MS);
    try {
      history[method](link);
    } catch (error) {
      if (error.name !== "SecurityError") throw error;
      deferred = link;
    }
  }

  function flush() {
    if (deferred) write("replace", deferred);
  }

  function push(link) {
    flush();
    write("push", link);
  }

  /** `gesture` is null for a frame that the person did not ask for, such as a lecturer's. */
  function record(link, gesture) {
    const begins = gesture && gesture !== recorded;
    if (begins) flush();
    deferred = null;
    if (history.link() === link) return;
    if (begins) {
      recorded = gesture;
      push(link);
    } else if (timer && (!gesture || gesture.held)) {
      deferred = link;
    } else {
      write("replace", link);
    }
  }

  function onTravel(open) {
    history.listen?.((link) => {
      [deferred, recorded] = [null, null];
      open(link);
    }, page.signal);
  }

  return { record, push, flush, onTravel };
}
