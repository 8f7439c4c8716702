// What the person wants to see, and the frames that have come. A request is a link, the changes
// made since, and the limits at which to hold the axes; only Python knows what any of them means.
import { afterPaint } from "./waiting.js";

const KEPT = 200;
const SUPPLY_TRIES = 3;
const REST_MS = 120;
const STALLED_MS = 1500;

const keyOf = ({ link, changes = [], hold = "" }) => JSON.stringify([link, changes, hold]);
const leavesThePicture = ([verb, command]) =>
  verb === "choose" || verb === "open" || (verb === "do" && ["forward", "back"].includes(command));

/** `show` puts a frame on the page; `resendUpload` sends an upload that Python lacks, if it can. */
export function createStore(page, { channel, journal, messages, show, resendUpload }) {
  const frames = new Map();
  const askedAhead = new Set();
  let wanted = null;
  let inFlight = null;
  let shown = null;
  let count = 0;
  let resting = 0;
  let waitingSince = null;
  let gesture = { held: false };

  const isSettled = () => shown === wanted;
  const continuing = (id) => Boolean(id) && wanted.continues === id;

  /** A change that continues the last one replaces it, so a slider's frames share one base. */
  function after(change, continues) {
    const hold = (continues && shown?.frame.limits) || "";
    if (continuing(continues)) {
      return { link: wanted.link, changes: [...wanted.changes.slice(0, -1), change], hold };
    }
    if (shown === wanted) return { link: shown.frame.base, changes: [change], hold };
    return { link: wanted.link, changes: [...wanted.changes, change], hold };
  }

  /**
   * `continues` names the slider or drag that makes it, and `neighbours` may be made next.
   * `dragging` names the plot under a moving hand; `gesture` is for one that no press began.
   */
  function move(change, { continues = null, neighbours = [], dragging = "", ...own } = {}) {
    const stays = !leavesThePicture(change) && own.gesture !== null && cancelStalledMove();
    const request = after(change, continues);
    if (request.changes.length > page.settings.limits.changes) {
      messages.alert("Too many changes are waiting for an answer. Try again once it has come.");
      return;
    }
    messages.alert(stays ? "What you chose could not be loaded yet, so this change is to the picture that you see." : "");
    if (!gesture.held) gesture = { held: false };
    wanted = { ...request, continues, neighbours, dragging, gesture, ...own, number: ++count };
    waitingSince ??= Date.now();
    update(keysOf(neighbours, continues));
  }

  /** An edit is meant for the picture on the screen, and not for one that has failed to arrive. */
  function cancelStalledMove() {
    const at = shown === wanted ? -1 : wanted.changes.findLastIndex(leavesThePicture);
    const isStalled = !channel.isOpen() || Date.now() - waitingSince > STALLED_MS;
    const made = shown?.link === wanted.link ? shown.changes.length : 0;
    if (!shown || at < made || !isStalled) return false;
    const first = wanted.changes.findIndex((change, i) => i >= made && leavesThePicture(change));
    wanted = { link: wanted.link, changes: wanted.changes.slice(0, first) };
    inFlight = null;
    return true;
  }

  const keysOf = (changes, continues) => changes.map((change) => keyOf(after(change, continues)));

  function open(link, frame = null) {
    wanted = { link, changes: [], gesture: null, number: ++count };
    if (frame) arrived(keyOf(wanted), frame, wanted);
    else update();
  }

  /** The request that waits for Python, if there is one, in the form that `repeat` takes. */
  const unanswered = () => (shown !== wanted && wanted.changes.length ? { link: wanted.link, changes: wanted.changes } : null);

  function repeat({ link, changes }) {
    wanted = { link, changes, gesture: { held: false }, number: ++count };
    update();
  }

  /** Fetch the frames for changes that the person may be about to make. */
  function anticipate(changes, { continues = null } = {}) {
    ask(null, keysOf(changes, continues));
  }

  function update(ahead = []) {
    const frame = frames.get(keyOf(wanted)) ?? channel.prepared(wanted);
    const needed = !frame && !inFlight && shown !== wanted;
    if (!frame) return ask(needed ? wanted : null, ahead);
    present(wanted, frame);
    // Python may be on this device, where its work would slow the painting of this frame.
    if (ahead.length) afterPaint().then(() => ask(null, ahead));
  }

  // One request at a time: whatever is wanted when its answer comes is asked for next.
  function ask(request, ahead) {
    const missing = ahead.filter((key) => !frames.has(key));
    const fresh = missing.some((key) => !askedAhead.has(key));
    if (!request && !fresh) return;
    // A brief frame is laid over the one on the screen, which must be of the same scene.
    const follows = request?.changes.length === 1 && [shown?.link, shown?.frame.base].includes(request.link);
    const dragging = (follows && request.dragging) || "";
    if (!channel.send({ want: request && keyOf(request), dragging, ahead: missing })) return;
    inFlight = request ?? inFlight;
    askedAhead.clear();
    for (const key of missing) askedAhead.add(key);
  }

  function present(request, frame) {
    if (shown && request.number <= shown.number) return;
    shown = Object.assign(request, { frame });
    waitingSince = request === wanted ? null : Date.now();
    show(frame, { newest: request === wanted });
    if (request.gesture || request === wanted) journal.record(frame.link, request.gesture);
    if (request.refits) anticipate(request.neighbours, request);
    refit();
  }

  /** Once a gesture has ended, let the axes fit the picture, and the rest of the page catch up. */
  function refit() {
    clearTimeout(resting);
    const { held, brief } = shown === wanted ? shown.frame : {};
    const askAgain = (changes) => {
      wanted = { ...wanted, ...changes, dragging: "", number: ++count };
      update();
    };
    if ((held || brief) && !shown.gesture?.held) askAgain({ hold: "", refits: true });
    else if (brief) resting = setTimeout(() => shown === wanted && askAgain({}), REST_MS);
  }

  async function arrived(key, frame, request) {
    if (frame.needs) {
      if (!request) return;
      inFlight = request;
      const supplied = await resendUpload(frame.needs);
      inFlight = null;
      if (!supplied) present(request, frame);
    } else if (frame.brief) {
      if (request && shown) present(request, { ...shown.frame, ...frame });
    } else {
      frames.set(key, frame);
      if (frames.size > KEPT) frames.delete(frames.keys().next().value);
      if (request) present(request, frame);
      if (request?.doubted) refresh(request.doubted);
    }
    update();
  }

  function receive(key, frame) {
    const request = inFlight && keyOf(inFlight) === key ? inFlight : null;
    if (request) inFlight = null;
    arrived(key, frame, request);
  }

  /** Forget the frames that have gone `stale`, and ask again if the one wanted may be among them. */
  function refresh(stale) {
    for (const [key, frame] of frames) if (stale(frame)) frames.delete(key);
    if (inFlight) inFlight.doubted = stale;
    if (shown !== wanted || !stale(shown.frame)) return;
    wanted = { ...wanted, doubted: null, number: ++count };
    update();
  }

  /** Ask again, over a new connection. */
  function resume() {
    inFlight = null;
    askedAhead.clear();
    update();
  }

  const currentKey = () => keyOf(shown === wanted ? { link: shown.frame.base } : wanted);

  /** A task about the view on the screen. A new session may first need its upload again. */
  async function task(message, { tries: most = SUPPLY_TRIES, key = currentKey() } = {}) {
    for (let tries = 1; ; tries++) {
      try {
        return await channel.task({ ...message, key });
      } catch (error) {
        const mended = error.cause === "lost" || (error.needs && (await resendUpload(error.needs)));
        if (!mended || tries === most) throw error;
      }
    }
  }

  // A press of a key or pointer begins a gesture, and its release ends it.
  function begin({ repeat }) {
    if (repeat) return;
    gesture.held = false;
    gesture = { held: true };
  }

  function release(ended) {
    ended.held = false;
    journal.flush();
    refit();
  }

  for (const type of ["pointerdown", "keydown"]) page.on(type, begin, { capture: true });
  for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) {
    page.on(type, () => release(gesture), { target: window });
  }
  journal.onTravel(open);

  return { move, open, unanswered, repeat, anticipate, continuing, receive, resume, task, update, refresh, release, isSettled, currentKey };
}
