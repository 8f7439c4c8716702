// Runs the store and its journal without a browser, against a small stand-in for Python.
// Time passes only when a test calls `tick`.
import { mock } from "node:test";
import { createJournal } from "../../app/client/engine/history.js";
import { createStore } from "../../app/client/engine/store.js";

export const START = "demo?preset=1";
export const MOST_CHANGES = 32;

export const set = (name, value) => ["set", name, "", String(value)];
export const add = (point) => ["point", "fit", point];
export const choose = (preset) => ["choose", String(preset)];

/** Return the link that `changes` lead to. As in Python, setting a value to its default, 0, removes it. */
export function linkAfter(link, changes) {
  let query = new URLSearchParams(link.split("?")[1]);
  for (const [verb, name, ...rest] of changes) {
    if (verb === "choose") query = new URLSearchParams({ preset: name });
    else if (verb === "point") query.append("point", rest[0]);
    else if (rest[1] === "0") query.delete(name);
    else query.set(name, rest[1]);
  }
  // One state has one spelling, whatever the order in which its values were set.
  const [preset, ...values] = query;
  return `demo?${new URLSearchParams([preset, ...values.sort(([a], [b]) => a.localeCompare(b))])}`;
}

/** Return the whole frame for a request's key. The limits of its axes depend only on M. */
export function frameFor(key) {
  const [start, changes, hold] = JSON.parse(key);
  const link = linkAfter(start, changes);
  const fitted = `limits for M=${new URLSearchParams(link.split("?")[1]).get("M") ?? 0}`;
  return { link, base: link, title: link, limits: hold || fitted, held: hold && hold !== fitted ? "yes" : "" };
}

/** Let every promise that can settle do so. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export function useMockTime() {
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1_000_000 });
}

/** Advance in small steps, because a timer that another one sets is not run by the same step. */
export function tick(ms) {
  for (let passed = 0; passed < ms; passed += 10) mock.timers.tick(10);
}

/** A history like Safari's, which throws at the 101st write in 30 seconds. */
export function createHistory() {
  const history = { entries: [START], index: 0, writes: [], refusals: 0 };

  function countWrite() {
    if (history.writes.filter((at) => Date.now() - at < 30_000).length >= 100) {
      history.refusals++;
      throw new DOMException("Too many writes", "SecurityError");
    }
    history.writes.push(Date.now());
  }

  return Object.assign(history, {
    link: () => history.entries[history.index],
    push(link) {
      countWrite();
      history.entries.splice(++history.index, Infinity, link);
    },
    replace(link) {
      countWrite();
      history.entries[history.index] = link;
    },
    listen(open) {
      history.back = () => open(history.entries[--history.index]);
    },
  });
}

/** Start a store that shows the frame of START. `options` may replace `resendUpload`, `task` or `first`. */
export function createDemo({ resendUpload = async () => false, task, first } = {}) {
  useMockTime();
  globalThis.window = {};
  globalThis.requestAnimationFrame = (paint) => setTimeout(paint, 16);
  const listeners = [];
  const page = {
    settings: { limits: { changes: MOST_CHANGES } },
    on: (types, listener) => listeners.push({ types: [types].flat(), listener }),
  };

  const demo = {
    history: createHistory(),
    connected: true,
    /** Every message that has been sent, and those of them whose `want` has not been answered. */
    sent: [],
    pending: [],
    /** Every frame that has been shown, with its `newest`. */
    shown: [],
    alert: "",
    screen: () => demo.shown.at(-1),

    fire(type, event = {}) {
      for (const { types, listener } of listeners) if (types.includes(type)) listener(event);
    },

    /** Make a change as a click does, with a press of its own. */
    click(change) {
      demo.fire("pointerdown");
      demo.fire("pointerup");
      demo.store.move(change);
    },

    /** Answer the oldest request, with `extra` parts in its frame. A drag gets a brief frame. */
    answer(extra = {}) {
      const { want, dragging } = demo.pending.shift();
      const whole = frameFor(want);
      const frame = dragging ? { link: whole.link, base: whole.base, brief: dragging } : whole;
      return demo.store.receive(want, { ...frame, ...extra });
    },

    answerAll() {
      while (demo.pending.length) demo.answer();
    },

    disconnect() {
      demo.connected = false;
      demo.pending = [];
    },

    reconnect() {
      demo.connected = true;
      demo.store.resume();
    },
  };

  const channel = {
    isOpen: () => demo.connected,
    task,
    send(message) {
      if (demo.connected) demo.sent.push(message);
      if (demo.connected && message.want) demo.pending.push(message);
      return demo.connected;
    },
  };
  demo.channel = channel;
  demo.store = createStore(page, {
    channel,
    journal: createJournal(page, demo.history),
    messages: { alert: (text) => (demo.alert = text) },
    show: (frame, { newest }) => demo.shown.push({ ...frame, newest }),
    resendUpload,
  });
  demo.store.open(START, { ...frameFor(JSON.stringify([START, [], ""])), ...first });
  return demo;
}
