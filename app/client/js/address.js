// The address bar: one history entry for each gesture, however many frames it draws.
const SETTLE_MS = 350;
let recorded = null;
let deferred = null;
let timer = 0;

/** `gesture` is null for a frame that the address itself asked for. */
export function record(query, gesture) {
  if (gesture !== recorded) flush();
  const url = `${location.pathname}?${query}`;
  deferred = null;
  if (location.search === `?${query}`) return;
  if (gesture && gesture !== recorded) {
    recorded = gesture;
    history.pushState(null, "", url);
  } else if (gesture?.held) {
    // Browsers refuse more than a few writes a second.
    deferred = url;
    timer ||= setTimeout(flush, SETTLE_MS);
  } else {
    history.replaceState(null, "", url);
  }
}

export function flush() {
  clearTimeout(timer);
  if (deferred) history.replaceState(null, "", deferred);
  [deferred, timer] = [null, 0];
}

export function onTravel(open) {
  addEventListener("popstate", () => {
    [deferred, recorded] = [null, null];
    open(location.search.slice(1));
  });
}
