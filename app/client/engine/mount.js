// Join the client's parts on one root. No module keeps state, so a page may hold several.
import { attachActions } from "./actions.js";
import { createChannel } from "./channel.js";
import { createClassroom } from "../classroom/classroom.js";
import { attachClicker } from "./clicker.js";
import { attachControls } from "./controls.js";
import { ignoreSecondClicks } from "./double-clicks.js";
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
 * `root` has the class `prml`, and holds the markup of Python's `shell`.
 *
 * `transport` carries a session's text. It has `start({opened, received, closed})`, `send(text)`
 * and, if a connection can die in silence, `drop()`. `closed` takes what to tell the person.
 * One that opens on demand has `need()`, which throws once it has told the listener `refused(why)`.
 * One with frames made beforehand has `prepared(request)`, and calls `learnt()` when it has more.
 * One whose server can hold a live class says `holdsClasses`.
 *
 * `history` keeps the link: see history.js.
 *
 * Returns a function that undoes the mount.
 */
export function mount(root, { transport, history }) {
  const ended = new AbortController();
  const embedded = (name) => JSON.parse(root.querySelector(`script.${name}`).textContent);
  const page = {
    root,
    settings: embedded("settings"),
    signal: ended.signal,
    find: (selector) => root.querySelector(selector),
    focused: () => root.getRootNode().activeElement,
    on(type, listener, { target = root, capture = false } = {}) {
      // The widgets that a Panel script has added are within the root, but are not ours.
      const filtered = (event) => (target === root && event.target.closest(".extras")) || listener(event);
      target.addEventListener(type, filtered, { capture, signal: ended.signal });
    },
  };
  ignoreSecondClicks(page);
  holdSlidersForScrolls(page);
  const messages = createMessages(page);
  const slots = createSlots();
  const first = embedded("first");
  const figures = createFigures(page, { stillOf: first.frame?.base });
  const panels = createPanels(page, { resized: figures.redraw });
  const channel = createChannel(page, { transport, messages });
  const journal = createJournal(page, history);
  const supply = (tag) => uploads.supply(tag);
  const store = createStore(page, { channel, journal, messages, show, supply });
  const uploads = attachUploads(page, { channel, store, messages });
  const controls = attachControls(page, store);
  const tips = createTips(page, store);
  const handles = attachHandles(page, { store, tips });
  attachClicker(page, { store, panels });
  attachPlay(page, store);
  const sketch = attachSketch(page, store);
  const holdsClasses = Boolean(transport.holdsClasses);
  const classroom = createClassroom(page, { channel, store, history, journal, messages, holdsClasses });
  const more = { ...uploads.actions, ...classroom.actions };
  const done = remembered("done");
  attachActions(page, { channel, store, history, messages, slots, more });

  let modes = first.frame?.modes?.split(" ").filter(Boolean) ?? [];
  root.classList.add(...modes);
  function show(frame, { newest }) {
    const plot = page.focused()?.closest("[data-plot]");
    if (modes.join(" ") !== frame.modes) {
      root.classList.remove(...modes);
      root.classList.add(...(modes = frame.modes.split(" ").filter(Boolean)));
    }
    history.title?.(frame.title);
    slots.fill(root, frame);
    // An older frame must not pull a slider back from under the hand.
    if (newest) controls.reset();
    root.classList.toggle("following", Boolean(frame.brief));
    panels.update(frame);
    figures.draw(frame);
    if (newest) for (const ahead of [handles, sketch]) ahead.settle();
    if (frame.done) done.set(frame.done, true);
    // Once the store has finished with this frame, as the class may move on from it.
    queueMicrotask(() => classroom.shown(frame));
    // Deleting the last point takes the focused handle with it.
    if (plot && !root.querySelector(":focus")) {
      [...plot.querySelectorAll("[data-handle]")].at(-1)?.focus({ preventScroll: true });
    }
  }

  // The markup may have been made for another link, as that of a session that already existed is.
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
    learnt: () => store.update(),
  });

  return () => {
    ended.abort();
    figures.remove();
  };
}
