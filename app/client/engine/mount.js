// Starts a demo: it creates the client's parts and joins them to one root element.
// No module keeps state of its own, so a page may hold several demos.
import { attachActions, showDialog } from "./actions.js";
import { createChannel } from "./channel.js";
import { createClassroom } from "../classroom/classroom.js";
import { attachClicker } from "./clicker.js";
import { attachControls } from "./controls.js";
import { readJson } from "./dom.js";
import { ignoreSecondClicks } from "./double-clicks.js";
import { createDownloads } from "./downloads.js";
import { createFigures } from "../plots/figure-pool.js";
import { attachHandles } from "../plots/handles.js";
import { createJournal } from "./history.js";
import { remembered } from "./local-storage.js";
import { createMessages } from "./messages.js";
import { createPanels } from "./panels.js";
import { attachPlay } from "./play.js";
import { attachSketch } from "../plots/sketch.js";
import { createSlots } from "./slots.js";
import { createStore } from "./store.js";
import { createTips } from "./tooltips.js";
import { holdSlidersForScrolls } from "./touch-sliders.js";
import { keepThroughReloads } from "./reload-guard.js";
import { attachUploads } from "../upload/dialog.js";

/**
 * Start a demo, and return the function that stops it.
 * @param {HTMLElement} root It has the class `prml`, and holds the markup of Python's `shell`.
 * @param {{transport: Transport, history: LinkHistory}} host See ../types.d.ts for what each must do.
 */
export function mount(root, { transport, history }) {
  const ended = new AbortController();
  /** @type {Page} */
  const page = {
    root,
    settings: readJson("script.settings", root),
    signal: ended.signal,
    find: (selector) => /** @type {Found<typeof selector>} */ (root.querySelector(selector)),
    findAll: (selector) => /** @type {Selected<typeof selector>[]} */ ([...root.querySelectorAll(selector)]),
    focused: () => /** @type {Document | ShadowRoot} */ (root.getRootNode()).activeElement,
    on(types, listener, { target = root, capture = false } = {}) {
      // The widgets that a Panel script has added are within the root, but are not ours.
      /** @param {any} event Its type depends on `types`. */
      const filtered = (event) => (target === root && event.target.closest(".extras")) || listener(event);
      for (const type of [types].flat()) target.addEventListener(type, filtered, { capture, signal: ended.signal });
    },
  };
  ignoreSecondClicks(page);
  holdSlidersForScrolls(page);
  const messages = createMessages(page);
  const slots = createSlots();
  /** @type {{query: string, frame: Frame | null}} The frame that the markup came with. */
  const first = readJson("script.first", root);
  const figures = createFigures(page, { stillOf: first.frame?.base });
  const panels = createPanels(page, { resized: figures.redraw });
  const channel = createChannel(page, { transport, messages });
  const journal = createJournal(page, history);
  /** @type {StoreParts["resendUpload"]} */
  const resendUpload = (tag) => uploads.resend(tag);
  const store = createStore(page, { channel, journal, messages, show, resendUpload });
  const uploads = attachUploads(page, { channel, store, messages });
  const download = createDownloads({ channel, store, messages });
  const classroom = createClassroom(page, {
    channel, store, history, journal, messages, slots, download,
    showDialog: (html) => showDialog(page, html),
    holdsClasses: Boolean(transport.holdsClasses),
  });
  const controls = attachControls(page, { ...store, move: classroom.move });
  const tips = createTips(page, store);
  const handles = attachHandles(page, { store, tips });
  attachClicker(page, classroom);
  attachPlay(page, store);
  const sketch = attachSketch(page, store);
  const more = { ...uploads.actions, ...classroom.actions };
  const done = remembered("done");
  attachActions(page, { download, store, history, messages, slots, more });

  let modes = first.frame?.modes?.split(" ").filter(Boolean) ?? [];
  root.classList.add(...modes);

  /** @type {StoreParts["show"]} */
  function show(frame, { newest }) {
    const plot = page.focused()?.closest("[data-plot]");
    if (modes.join(" ") !== frame.modes) {
      root.classList.remove(...modes);
      root.classList.add(...(modes = frame.modes.split(" ").filter(Boolean)));
    }
    history.title?.(frame.title);
    slots.fill(root, frame);
    // An older frame must not move a slider back while it is being dragged.
    if (newest) controls.reset();
    root.classList.toggle("following", Boolean(frame.brief));
    panels.update(frame);
    figures.draw(frame);
    if (newest) for (const part of [handles, sketch]) part.settle();
    if (frame.done) done.set(frame.done, true);
    classroom.shown(frame);
    // Deleting the last point removes the handle that had the focus, so give it to the one before.
    if (plot && !root.querySelector(":focus")) {
      [...plot.querySelectorAll("[data-handle]")].at(-1)?.focus({ preventScroll: true });
    }
  }

  // The markup may have been made for another link, as it is when a session already existed.
  const link = history.link();
  const query = link.includes("?") ? link.slice(link.indexOf("?") + 1) : "";
  store.open(link, first.query === query ? first.frame : null);
  if (history.outlastsReloads) keepThroughReloads(page, { store, history });
  channel.start({
    opened() {
      store.resume();
      figures.embedSpares();
    },
    frame: store.receive,
    news: classroom.hear,
    closed: classroom.disconnected,
    prerenderedChanged: () => store.update(),
  });

  return () => {
    ended.abort();
    figures.remove();
  };
}
