// Handles dragging, clicking and the keyboard on a plot. Positions go to Python as fractions of the
// plot's data area, which its `.overlay` element covers exactly.

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// How far a pointer may move and still count as a click or a tap.
const MOUSE_SLOP_PX = 3;
const TAP_SLOP_PX = 10;
const CLICK_SLOP_PX = 14;
const ON_A_POINT_PX = 14;
const RING = "inset 0 0 0 2px";
const DOUBLE_MS = 400;

/**
 * Return the name of the plot that `element` is in, and the gesture that its background takes.
 * @param {Element} element
 */
export const plotOf = (element) => /** @type {Selected<"[data-plot]">} */ (element.closest("[data-plot]")).dataset;
const nameOf = (/** @type {Handle} */ handle) => [plotOf(handle).plot, handle.dataset.id];

/** @param {Element} element */
function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** @type {(point: Point, pointer: MouseEvent) => number} */
const distance = ([x, y], { clientX, clientY }) => Math.hypot(x - clientX, y - clientY);

/**
 * Return the handle under a pointer. A bar's whole body counts, and of handles that overlap the nearest wins.
 * @param {PageEvent<"pointerdown">} event
 */
function handleAt(event) {
  const under = /** @type {Document} */ (event.target.getRootNode()).elementsFromPoint(event.clientX, event.clientY);
  const body = under.find((element) => element.matches(".body"));
  const handles = under.filter((element) => element.matches("[data-handle]"));
  handles.sort((a, b) => distance(centre(a), event) - distance(centre(b), event));
  return /** @type {Handle | undefined} */ (body?.nextElementSibling ?? handles[0]);
}

/**
 * Whether the phone has been rotated since a gesture began, so that the finger is elsewhere on the plot.
 * @param {Press | Stroke} gesture
 */
export const hasTurned = (gesture) => gesture.windowWidth !== innerWidth;

/**
 * Return a point of the window as fractions of the way across and up a plot.
 * @param {Element} overlay
 * @param {Point} point
 */
export function fractions(overlay, [x, y]) {
  const { left, bottom, width, height } = overlay.getBoundingClientRect();
  return [(x - left) / width, (bottom - y) / height].map((share) => Number(share.toFixed(4)));
}

/**
 * @param {Page} page
 * @param {{store: Store, tips: Tips}} parts
 */
export function attachHandles(page, { store, tips }) {
  const deleteButton = page.find(".delete");
  /** @type {Press | null} */
  let press = null;
  let presses = 0;
  /** @type {{name: string, at: number} | null} The last tap on a handle, which another may make a double tap. */
  let tapped = null;
  /** How many times in a row the same arrow key has been pressed. */
  let run = 0;
  /** @type {Animation[]} */
  let animations = [];

  /**
   * Put a handle under the pointer without waiting for Python. This uses an animation, since each
   * frame overwrites the handle's style.
   * @param {Press} press
   * @param {Handle} handle
   * @param {Point} places
   */
  function carry(press, handle, places) {
    const [left, bottom] = places.map((share) => `${100 * Math.min(1, Math.max(0, share))}%`);
    const { free } = handle.dataset;
    /** @type {Keyframe} */
    const style = { ...(free.includes("x") && { left }), ...(free.includes("y") && { bottom }) };
    if (handle.matches(".point")) style.boxShadow = RING;
    if (press.animation) /** @type {KeyframeEffect} */ (press.animation.effect).setKeyframes([style, style]);
    else animations.push((press.animation = handle.animate([style, style], { fill: "both" })));
  }

  /** Let the handles go to where the frame puts them, except one that is still held. */
  function settle() {
    for (const each of animations) if (each !== press?.animation) each.cancel();
    animations = press?.animation ? [press.animation] : [];
  }

  /**
   * @param {Press} press
   * @param {PointerEvent} pointer
   */
  function follow(press, { clientX, clientY }) {
    const { overlay, handle, change, offset, id } = press;
    const to = fractions(overlay, [clientX + offset[0], clientY + offset[1]]);
    const held = handle ?? overlay.querySelector("[data-handle]");
    if (held) carry(press, held, to);
    store.move([...change, ...to], { continues: id, dragging: plotOf(overlay).plot });
  }

  /** @param {Handle} handle */
  function offerToDelete(handle) {
    const [x, y] = centre(handle);
    deleteButton.dataset.change = JSON.stringify(["remove", ...nameOf(handle)]);
    deleteButton.hidden = false;
    const { width, height } = deleteButton.getBoundingClientRect();
    deleteButton.style.left = `${Math.max(4, Math.min(x - width / 2, innerWidth - width - 4))}px`;
    deleteButton.style.top = `${y - height - 2 * ON_A_POINT_PX}px`;
  }

  /**
   * @param {Press} press
   * @param {PointerEvent} event
   */
  function tap({ overlay, handle, from, change, id }, event) {
    const { plot, gesture } = plotOf(overlay);
    const again = tapped?.name === change.join() && event.timeStamp - tapped.at < DOUBLE_MS;
    // A point's handle is far larger than the point, for fingers. A tap on its edge counts as beside it.
    const beside = handle?.matches(".point") && distance(centre(handle), event) > ON_A_POINT_PX;
    const onHandle = handle && !handle.matches(".bar") && !beside;
    tapped = onHandle && !again ? { name: change.join(), at: event.timeStamp } : null;
    if (onHandle && "removable" in handle.dataset) {
      if (again) store.move(["remove", ...nameOf(handle)]);
      else if (event.pointerType === "touch") offerToDelete(handle);
    } else if (!onHandle && gesture) {
      const continues = gesture === "drag" ? id : undefined;
      store.move(["point", plot, ...fractions(overlay, from)], { continues });
    } else {
      tips.readAt(overlay, event);
    }
  }

  page.on("pointerdown", (event) => {
    if (event.target !== deleteButton) deleteButton.hidden = true;
    const overlay = event.target.closest("[data-plot] .overlay");
    if (!overlay || event.button || !event.isPrimary || plotOf(overlay).gesture === "sketch") return;
    const handle = handleAt(event);
    const from = [event.clientX, event.clientY];
    const drags = Boolean(handle) || plotOf(overlay).gesture === "drag";
    const isFinger = event.pointerType === "touch";
    press = {
      overlay,
      handle,
      from,
      drags,
      offset: handle ? centre(handle).map((at, i) => at - from[i]) : [0, 0],
      slop: drags ? (isFinger ? TAP_SLOP_PX : MOUSE_SLOP_PX) : CLICK_SLOP_PX,
      change: handle ? ["drag", ...nameOf(handle)] : ["point", plotOf(overlay).plot],
      id: `press ${++presses}`,
      windowWidth: innerWidth,
      mayScroll: isFinger && getComputedStyle(event.target).touchAction !== "none",
    };
    overlay.setPointerCapture(event.pointerId);
    if (drags) event.preventDefault();
    if (handle) handle.focus({ preventScroll: true, focusVisible: false });
    else if (drags && !isFinger) follow(press, event);
  });

  page.on("pointermove", (event) => {
    if (!press || !event.isPrimary || hasTurned(press)) return;
    // Where a finger can scroll the page, one that first moves up or down is scrolling.
    const isUpright = Math.abs(event.clientY - press.from[1]) > Math.abs(event.clientX - press.from[0]);
    const isFar = distance(press.from, event) > press.slop;
    if (!press.moved && isFar && isUpright && press.mayScroll) return void (press = null);
    press.moved ||= isFar;
    if (press.moved && press.drags) follow(press, event);
    else if (press.moved) tips.readAt(press.overlay, event);
  });

  page.on(["pointerup", "pointercancel"], (event) => {
    if (!event.isPrimary) return;
    if (event.type === "pointerup" && press && !press.moved && !hasTurned(press)) tap(press, event);
    press = null;
    if (store.isSettled()) settle();
  });

  page.on("click", () => (deleteButton.hidden = true), { target: deleteButton });
  page.on("resize", () => (deleteButton.hidden = true), { target: window });

  page.on("keydown", (event) => {
    const handle = event.target.closest("[data-handle]");
    const { key } = event;
    if (!handle || event.altKey || event.ctrlKey || event.metaKey) return;
    const name = nameOf(handle);
    if (key in ARROWS) {
      // A run of one key is a single change, so that the presses to come can be fetched ahead.
      const continues = `${name} ${key} ${event.shiftKey}`;
      run = store.continuing(continues) ? run + 1 : 1;
      const step = ARROWS[key].map((way) => way * (event.shiftKey ? 5 : 1));
      /** @type {(more: number) => Change} */
      const nudge = (more) => ["nudge", ...name, ...step.map((size) => size * (run + more))];
      store.move(nudge(0), { continues, neighbours: [nudge(1), nudge(2)] });
    } else if (key === "Delete" || key === "Backspace") {
      store.move(["remove", ...name]);
    } else {
      return;
    }
    event.preventDefault();
  });

  return { settle };
}
