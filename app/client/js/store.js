// What the person wants to see, and the frames that have come. A request is a raw query and the
// changes made since; only Python knows what either means.
import { flush, record } from "./address.js";
import { listeners, send } from "./connection.js";
import { alert } from "./messages.js";
import { settings } from "./settings.js";

const KEPT = 200;
const frames = new Map();
const askedAhead = new Set();
const keyOf = ({ query, changes }) => JSON.stringify([query, changes]);
let wanted = null;
let inFlight = null;
let shown = null;
let count = 0;
let gesture = { held: false };

/** `show` puts a frame on the page; `supply` sends an upload that the server lacks, if it can. */
export const hooks = { show() {}, supply() {} };

export const currentKey = () => keyOf(wanted);
export const continuing = (id) => Boolean(id) && wanted.continues === id;

/** A press of a key or pointer begins a gesture, and its release ends it. */
export function begin() {
  gesture = { held: true };
}

export function end() {
  gesture.held = false;
  flush();
}

/** A change that continues the last one replaces it, so a slider's frames share one base. */
function after(change, continues) {
  if (continuing(continues)) {
    return { query: wanted.query, changes: [...wanted.changes.slice(0, -1), change] };
  }
  if (shown === wanted) return { query: shown.frame.query, changes: [change] };
  return { query: wanted.query, changes: [...wanted.changes, change] };
}

export function move(change, continues = null, neighbours = []) {
  const request = after(change, continues);
  if (request.changes.length > settings.limits.changes) {
    alert("Too many changes are waiting for the server. Try again once it answers.");
    return;
  }
  alert("");
  if (!gesture.held) gesture = { held: false };
  wanted = { ...request, continues, gesture, number: ++count };
  update(neighbours.map((neighbour) => keyOf(after(neighbour, continues))));
}

export function open(query, frame) {
  wanted = { query, changes: [], gesture: null, number: ++count };
  if (frame) arrived(keyOf(wanted), frame, wanted);
  else update();
}

/** Fetch the frames for changes that the person may be about to make. */
export function anticipate(changes, continues = null) {
  ask(null, changes.map((change) => keyOf(after(change, continues))));
}

function update(ahead = []) {
  const frame = frames.get(keyOf(wanted));
  const needed = !frame && !inFlight && shown !== wanted;
  ask(needed ? wanted : null, ahead);
  if (frame) show(wanted, frame);
}

// One request at a time: whatever is wanted when its answer comes is asked for next.
function ask(request, ahead) {
  const missing = ahead.filter((key) => !frames.has(key));
  const fresh = missing.some((key) => !askedAhead.has(key));
  if (!request && !fresh) return;
  if (!send({ want: request && keyOf(request), ahead: missing })) return;
  inFlight = request ?? inFlight;
  askedAhead.clear();
  for (const key of missing) askedAhead.add(key);
}

function show(request, frame) {
  if (shown && request.number <= shown.number) return;
  shown = Object.assign(request, { frame });
  hooks.show(frame, request === wanted);
  if (request.gesture || request === wanted) record(frame.query, request.gesture);
}

async function arrived(key, frame, request) {
  if (frame.needs) {
    if (!request) return;
    inFlight = request;
    const supplied = await hooks.supply(frame.needs);
    inFlight = null;
    if (!supplied) show(request, frame);
  } else {
    frames.set(key, frame);
    if (frames.size > KEPT) frames.delete(frames.keys().next().value);
    if (request) show(request, frame);
  }
  update();
}

listeners.frame = (key, frame) => {
  const request = inFlight && keyOf(inFlight) === key ? inFlight : null;
  if (request) inFlight = null;
  arrived(key, frame, request);
};

listeners.open = () => {
  inFlight = null;
  askedAhead.clear();
  update();
};
