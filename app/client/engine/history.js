// Keeps the demo's link in the address bar, and decides which frames add an entry to the history.

/** Safari allows a page 100 writes to its history in 30 seconds, and throws at the next. */
const BETWEEN_WRITES_MS = 400;

/**
 * Return the browser's own history. In an iframe it adds no entries, as they would be the outer page's.
 * A static host's addresses need the `slash` that ends the app's folder.
 * @returns {Required<LinkHistory>}
 */
export function addressBar({ slash = "" } = {}) {
  /** @type {(method: "pushState" | "replaceState") => (link: string) => void} */
  const write = (method) => (link) => history[method](history.state, "", link.replace(/\?|$/, `${slash}$&`));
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

/**
 * Create the journal, which writes each frame's link to `history`. It adds one entry for each
 * gesture, however many frames that draws, and spaces out the writes during a drag.
 * @param {Page} page
 * @param {LinkHistory} history
 */
export function createJournal(page, history) {
  /** @type {Gesture | null} The last gesture that has its own entry. */
  let recorded = null;
  /** @type {string | null} A link that is waiting to replace the current entry's. */
  let deferred = null;
  let timer = 0;

  /**
   * Write now, and make further replacements wait for a while. A refused write is tried again.
   * @param {"push" | "replace"} method
   * @param {string} link
   */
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
      if (/** @type {Error} */ (error).name !== "SecurityError") throw error;
      deferred = link;
    }
  }

  function flush() {
    if (deferred) write("replace", deferred);
  }

  /** @param {string} link */
  function push(link) {
    flush();
    write("push", link);
  }

  /**
   * @param {string} link
   * @param {Gesture | null} gesture Null for a frame that the person did not ask for, such as a lecturer's.
   */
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

  /** @param {(link: string) => void} open Is called when Back or Forward leads to another link. */
  function onTravel(open) {
    history.listen?.((link) => {
      [deferred, recorded] = [null, null];
      open(link);
    }, page.signal);
  }

  return { record, push, flush, onTravel };
}
