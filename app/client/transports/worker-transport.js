// A transport to Python in a web worker, which answers from the build's frames until that is up.
import { storeForOffline } from "./offline.js";
import { createFrameFinder } from "./prerendered.js";

const RETRY_MS = 3000;
const OUT_OF_SIGHT_MS = 30000;
const CANNOT = "browser cannot run Python";
const WITHOUT =
  `This ${CANNOT}, so only each demo as it opens, its main slider and its steps will work. ` +
  "Try an up-to-date Chrome, Edge, Firefox or Safari.";
const OFFLINE = "Waiting for the network, to finish loading Python. Your changes are kept.";

/** In tenths, since a screen reader speaks each change. */
function starting(share) {
  return share < 1 ? `Loading Python for this… ${Math.floor(share * 10) * 10}%` : "Starting Python…";
}

/**
 * `site` is what the build wrote into the page. Python starts when it is needed, or else after
 * `idle`. A page of notes holds many iframes, so with `sparing` it runs only while it is in sight.
 */
export function workerTransport(site, { idle, sparing, missing }) {
  let listener = null;
  let worker = null;
  let isOpen = false;
  let unable = false;
  let needed = false;
  let inSight = !sparing;
  let progress = starting(0);
  let parting = 0;

  async function load(file) {
    const response = await fetch(file);
    if (!response.ok) missing();
    storeForOffline(document.baseURI, file, response);
    return response.json();
  }

  const find = createFrameFinder(site.presets, { load, loaded: () => listener.prerenderedChanged() });

  /** Loading is only worth a word while something waits for it. */
  function report(text = progress) {
    progress = text;
    listener.closed(needed && !unable ? progress : "");
  }

  function stop(text) {
    worker?.terminate();
    [worker, isOpen] = [null, false];
    report(text);
  }

  function fail({ offline }) {
    unable = !offline;
    stop(OFFLINE);
    if (unable) {
      listener.refused(WITHOUT);
      return listener.prerenderedChanged();
    }
    missing();
    setTimeout(run, RETRY_MS);
  }

  function hear({ data }) {
    if (data.text) {
      listener.received(data.text);
    } else if (data.ready) {
      [isOpen, needed] = [true, false];
      listener.opened();
    } else if (data.failed) {
      console.warn(data.failed);
      fail(data);
    } else if (starting(data.share) !== progress) {
      report(starting(data.share));
    }
  }

  function run() {
    if (worker || unable || !inSight) return;
    if (!(window.Worker && window.WebAssembly && window.DecompressionStream)) return fail({});
    worker = new Worker(site.worker, { type: "module" });
    worker.onmessage = hear;
    worker.onerror = ({ message }) => {
      // A script that never arrived gives an event without a message.
      if (!isOpen) return fail({ offline: !message });
      stop(starting(0));
      run();
    };
    worker.postMessage({ root: document.baseURI, python: site.python });
  }

  function need() {
    if (isOpen || needed) return;
    needed = true;
    // The first request comes just before `start`.
    queueMicrotask(() => {
      report();
      run();
    });
  }

  function watchSight() {
    const observer = new IntersectionObserver((entries) => {
      inSight = entries.at(-1).isIntersecting;
      clearTimeout(parting);
      if (!inSight) parting = setTimeout(stop, OUT_OF_SIGHT_MS, starting(0));
      else if (needed) run();
    });
    observer.observe(document.documentElement);
  }

  return {
    start(given) {
      listener = given;
      if (sparing) watchSight();
      else idle.then(run);
    },
    send: (text) => worker.postMessage(text),
    need() {
      if (unable) throw new Error(`this ${CANNOT}`);
      need();
    },
    prepared(request) {
      let found = find(request, { skipping: false });
      if (!found && unable) {
        listener.refused(WITHOUT);
        found = find(request, { skipping: true });
      }
      if (!found) need();
      if (!found || found instanceof Promise) return null;
      // These frames cannot hold the axes still, which is no reason to wait for Python.
      return isOpen && request.hold && request.hold !== found.limits ? null : found;
    },
  };
}
