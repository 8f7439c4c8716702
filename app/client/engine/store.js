// Decides which frame is on the screen. It turns the person's changes into requests, asks Python for
// one at a time, caches the frames that come back, and shows the newest.
//
// A request is a link, the changes made since, and the limits at which to hold the axes. The store
// passes these on as they are: only Python knows what they mean.
import { afterPaint } from "./waiting.js";

const MOST_CACHED_FRAMES = 200;
const TASK_TRIES = 3;
/** A drag that pauses for this long gets a whole frame in place of a brief one. */
const REST_MS = 120;
/** After this long without a frame, a move to another demo counts as stalled. */
const STALLED_MS = 1500;
const TOO_MANY = "Too many changes are waiting for an answer. Try again once it has come.";
const CANCELLED = "What you chose could not be loaded yet, so this change is to the picture that you see.";

/** @param {FrameRequest} request */
const keyOf = ({ link, changes, hold = "" }) => JSON.stringify([link, changes, hold]);

/** @param {Change} change */
const leavesThePicture = ([verb, command]) =>
  verb === "choose" || verb === "open" || (verb === "do" && (command === "forward" || command === "back"));

/**
 * @param {Page} page
 * @param {StoreParts} parts
 */
export function createStore(page, { channel, journal, messages, show, resendUpload }) {
  /** @type {Map<string, Frame>} The cache, by each request's key. */
  const frames = new Map();
  /** @type {string[]} The keys that were last asked for ahead of need. */
  let askedAhead = [];
  /** @type {StoreRequest} What the person's latest input asks for. */
  let wanted = { link: "", changes: [], gesture: null, number: 0 };
  /** @type {StoreRequest | null} What Python has been asked for and has not yet answered. */
  let inFlight = null;
  /** @type {(StoreRequest & {frame: Frame}) | null} What is on the screen. */
  let shown = null;
  /** @type {Gesture} The current or last press of a key or pointer. */
  let press = { held: false };
  /** True while Python is being sent a file that it lacks. Asking for frames meanwhile would be in vain. */
  let isResending = false;
  let restTimer = 0;
  /** When the screen began to wait for a frame, or 0 if it is not waiting. */
  let waitingSince = 0;

  const isSettled = () => shown === wanted;
  /** The frame on the screen, unless a newer one is wanted. */
  const settledFrame = () => (shown === wanted ? shown.frame : null);
  /** Whether the last change was made by the slider or drag of this name. */
  const continuing = (/** @type {string | undefined} */ name) => Boolean(name) && wanted.continues === name;

  /**
   * Make `request` the newest, and show it or ask for it.
   * @param {Omit<StoreRequest, "number">} request
   * @param {Change[]} [neighbours] The changes to fetch ahead.
   */
  function want(request, neighbours = []) {
    wanted = { ...request, number: wanted.number + 1 };
    update(keysAfter(neighbours, request.continues));
  }

  /**
   * Return the request that `change` would make. If it continues the last change it replaces it,
   * so that all the frames of a slider start from one link and can be found in the cache.
   * @param {Change} change
   * @param {string} [continues]
   */
  function requestAfter(change, continues) {
    const hold = (continues && shown?.frame.limits) || "";
    const { link, changes } = continuing(continues) ? { ...wanted, changes: wanted.changes.slice(0, -1) } : current();
    return { link, changes: [...changes, change], hold };
  }

  /** @type {(changes: Change[], continues?: string) => string[]} */
  const keysAfter = (changes, continues) => changes.map((change) => keyOf(requestAfter(change, continues)));

  /** @returns {FrameRequest} The shortest request for what the person wants. */
  const current = () => (shown === wanted ? { link: shown.frame.base, changes: [] } : wanted);

  /**
   * Make a change.
   * @param {Change} change
   * @param {MoveOptions} options
   */
  function move(change, options = {}) {
    const cancelled = !leavesThePicture(change) && options.gesture !== null && cancelStalledMove();
    const request = requestAfter(change, options.continues);
    if (request.changes.length > page.settings.limits.changes) return messages.alert(TOO_MANY);
    messages.alert(cancelled ? CANCELLED : "");
    // A change that comes with no press, as from a screen reader, is a gesture of its own.
    if (!press.held) press = { held: false };
    waitingSince ||= Date.now();
    want({ ...request, gesture: press, ...options }, options.neighbours);
  }

  /**
   * Give up a move to another demo whose frame has not come, and say whether there was one.
   * An edit is meant for the picture on the screen, and not for one that the person has never seen.
   */
  function cancelStalledMove() {
    const made = shown?.link === wanted.link ? shown.changes : [];
    const first = wanted.changes.findIndex((change, i) => change !== made[i] && leavesThePicture(change));
    const isStalled = !channel.isOpen() || Date.now() - waitingSince > STALLED_MS;
    if (!shown || first < 0 || !isStalled) return false;
    wanted = { link: wanted.link, changes: wanted.changes.slice(0, first), gesture: null, number: wanted.number };
    inFlight = null;
    return true;
  }

  /**
   * Go to a link without adding an entry to the history.
   * @param {string} link
   * @param {Frame | null} [frame] Its frame, if the page came with that.
   */
  function open(link, frame) {
    if (!frame) return want({ link, changes: [], gesture: null });
    wanted = inFlight = { link, changes: [], gesture: null, number: wanted.number + 1 };
    receive(keyOf(wanted), frame);
  }

  /** Return the changes that Python has not yet answered, if there are any, in the form that `repeat` takes. */
  const unanswered = () => (current().changes.length ? { link: wanted.link, changes: wanted.changes } : null);

  /** @param {FrameRequest} request */
  const repeat = ({ link, changes }) => want({ link, changes, gesture: { held: false } });

  /**
   * Fetch the frames for changes that the person may be about to make.
   * @param {Change[]} changes
   * @param {string} [continues]
   */
  const anticipate = (changes, continues) => ask(null, keysAfter(changes, continues));

  /**
   * Show the wanted frame if it is at hand. Otherwise ask for it, unless a request is in flight:
   * whatever is wanted when that is answered will be asked for next.
   * @param {string[]} ahead The keys of frames to fetch ahead.
   */
  function update(ahead = []) {
    const frame = frames.get(keyOf(wanted)) ?? channel.prerendered?.(wanted);
    if (!frame) return ask(inFlight || isResending || isSettled() ? null : wanted, ahead);
    present(wanted, frame);
    // Python may be on this device, where its work would slow the painting of this frame.
    if (ahead.length) afterPaint().then(() => ask(null, ahead));
  }

  /**
   * @param {StoreRequest | null} request
   * @param {string[]} ahead
   */
  function ask(request, ahead) {
    const missing = ahead.filter((key) => !frames.has(key));
    if (!request && missing.every((key) => askedAhead.includes(key))) return;
    // A brief frame is laid over the one on the screen, so the two must be of the same scene.
    const mayBeBrief = request?.changes.length === 1 && [shown?.link, shown?.frame.base].includes(request.link);
    const dragging = (mayBeBrief && request.dragging) || "";
    if (!channel.send({ want: request && keyOf(request), dragging, ahead: missing })) return;
    inFlight = request ?? inFlight;
    askedAhead = missing;
  }

  /**
   * Put a request's frame on the screen and its link in the history, unless a later one is there.
   * @param {StoreRequest} request
   * @param {Frame} frame
   */
  function present(request, frame) {
    if (shown && request.number <= shown.number) return;
    const newest = request === wanted;
    shown = Object.assign(request, { frame });
    waitingSince = newest ? 0 : Date.now();
    show(frame, { newest });
    if (request.gesture || newest) journal.record(frame.link, request.gesture);
    if (request.refits) anticipate(request.neighbours ?? [], request.continues);
    refit();
  }

  /** Ask for the same picture again: with fitted axes once a gesture ends, or whole once a drag rests. */
  function refit() {
    clearTimeout(restTimer);
    const { held, brief } = settledFrame() ?? {};
    if ((held || brief) && !wanted.gesture?.held) want({ ...wanted, dragging: "", hold: "", refits: true });
    else if (brief) restTimer = setTimeout(() => isSettled() && want({ ...wanted, dragging: "" }), REST_MS);
  }

  /**
   * Take a frame from Python. It may answer the request in flight, or one that was made ahead.
   * @param {string} key
   * @param {Frame} frame
   */
  async function receive(key, frame) {
    const request = inFlight && keyOf(inFlight) === key ? inFlight : null;
    if (request) inFlight = null;
    if (request && frame.needs) {
      isResending = true;
      const wasSent = await resendUpload(frame.needs);
      isResending = false;
      if (wasSent) return update();
    }
    if (!frame.needs && !frame.brief) frames.set(key, frame);
    if (frames.size > MOST_CACHED_FRAMES) frames.delete([...frames.keys()][0]);
    if (request) present(request, frame.brief ? { ...shown?.frame, ...frame } : frame);
    if (request?.isStale) refresh(request.isStale);
    update();
  }

  /**
   * Forget the frames that are out of date, and ask again if the one on the screen is among them.
   * @param {(frame: Frame) => unknown} isStale
   */
  function refresh(isStale) {
    for (const [key, frame] of frames) if (isStale(frame)) frames.delete(key);
    if (inFlight) inFlight.isStale = isStale;
    if (shown === wanted && isStale(shown.frame)) open(shown.frame.base);
  }

  /** Ask again, over a new connection. */
  function resume() {
    inFlight = null;
    askedAhead = [];
    update();
  }

  const currentKey = () => keyOf(current());

  /**
   * Run a task about the picture on the screen. It is tried again if the connection is lost, or
   * once a new session has been sent the uploaded file that it needs.
   * @template {TaskName} Name
   * @param {Task<Name>} message
   */
  async function task(message, { tries = TASK_TRIES, key = currentKey() } = {}) {
    for (let tried = 1; ; tried++) {
      try {
        return await channel.task({ ...message, key });
      } catch (error) {
        const { cause, needs } = /** @type {TaskError} */ (error);
        const mayWorkNow = cause === "lost" || (needs && (await resendUpload(needs)));
        if (!mayWorkNow || tried === tries) throw error;
      }
    }
  }

  /** @param {Gesture} gesture The one that has ended. */
  function release(gesture) {
    gesture.held = false;
    journal.flush();
    refit();
  }

  page.on(["pointerdown", "keydown"], (event) => {
    if ("repeat" in event && event.repeat) return;
    press.held = false;
    press = { held: true };
  }, { capture: true });
  page.on(["pointerup", "pointercancel", "keyup", "blur"], () => release(press), { target: window });

  journal.onTravel((link) => {
    // A late answer must not add an entry now, which would take away those that Forward leads to.
    if (inFlight) inFlight.gesture = null;
    open(link);
  });

  return {
    move, open, repeat, anticipate, release, refresh, task,
    receive, resume, update,
    isSettled, continuing, unanswered, currentKey,
  };
}
