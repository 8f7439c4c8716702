// Where the link is kept. A history has `link()`, `push(link)` and `replace(link)`, `page()` for
// its app's address, and perhaps `title(text)` and `listen(open, signal)` for Back and Forward.
const SETTLE_MS = 350;

/** The browser's own. In an iframe it adds no entries, which would be the host page's. */
export function addressBar() {
  const write = (method) => (link) => history[method](null, "", link);
  const path = () => location.pathname.replace(/\/$/, "");
  const link = () => path().split("/").at(-1) + location.search;
  return {
    link,
    page: () => location.origin + path(),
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

  function flush() {
    clearTimeout(timer);
    if (deferred) history.replace(deferred);
    [deferred, timer] = [null, 0];
  }

  /** `gesture` is null for a frame that the history itself asked for. */
  function record(link, gesture) {
    if (gesture !== recorded) flush();
    deferred = null;
    if (history.link() === link) return;
    if (gesture && gesture !== recorded) {
      recorded = gesture;
      history.push(link);
    } else if (gesture?.held) {
      // Browsers refuse more than a few writes a second.
      deferred = link;
      timer ||= setTimeout(flush, SETTLE_MS);
    } else {
      history.replace(link);
    }
  }

  function onTravel(open) {
    history.listen?.((link) => {
      [deferred, recorded] = [null, null];
      open(link);
    }, page.signal);
  }

  return { record, flush, onTravel };
}
