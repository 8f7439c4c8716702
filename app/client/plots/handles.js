// Dragging, clicking and keying on a plot. Positions go to Python as fractions of its frame.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const MOUSE_SLOP_PX = 3;
const TAP_SLOP_PX = 10;
const CLICK_SLOP_PX = 14;
const ON_A_POINT_PX = 14;
const RING = "inset 0 0 0 2px";
const DOUBLE_MS = 400;

const plotOf = (element) => element.closest("[data-plot]").dataset;
const nameOf = (handle) => [plotOf(handle).plot, handle.dataset.id];

function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

const distance = ([x, y], { clientX, clientY }) => Math.hypot(x - clientX, y - clientY);

/** A bar's whole body is its handle. Others may overlap; the one meant is the nearest. */
function handleAt(event) {
  const under = event.target.getRootNode().elementsFromPoint(event.clientX, event.clientY);
  const body = under.find((element) => element.matches(".body"));
  const handles = under.filter((element) => element.dataset.handle);
  handles.sort((a, b) => distance(centre(a), event) - distance(centre(b), event));
  return body?.nextElementSibling ?? handles[0];
}

/** Once the phone has turned, the finger is no longer where it was on the plot. */
export const hasTurned = (gesture) => gesture.width !== innerWidth;

export function fractions(frame, x, y) {
  const { left, bottom, width, height } = frame.getBoundingClientRect();
  return [(x - left) / width, (bottom - y) / height].map((share) => Number(share.toFixed(4)));
}

export function attachHandles(page, { store, tips }) {
  const deleter = page.find(".delete");
  let press = null;
  let presses = 0;
  let tapped = null;
  let run = null;
  let carrying = [];

  /** Put a handle under the pointer now. An animation outlasts the frames that restyle it. */
  function carry(handle, places) {
    const [left, bottom] = places.map((share) => `${100 * Math.min(1, Math.max(0, share))}%`);
    const { free } = handle.dataset;
    const style = { ...(free.includes("x") && { left }), ...(free.includes("y") && { bottom }) };
    if (handle.matches(".point")) style.boxShadow = RING;
    if (press.carried) press.carried.effect.setKeyframes([style, style]);
    else carrying.push((press.carried = handle.animate([style, style], { fill: "both" })));
  }

  /** Leave the handles where the frames put them, but for one that is still held. */
  function settle() {
    for (const each of carrying) if (each !== press?.carried) each.cancel();
    carrying = press?.carried ? [press.carried] : [];
  }

  function follow({ clientX, clientY }) {
    const { frame, handle, target, grip, id } = press;
    const to = fractions(frame, clientX + grip[0], clientY + grip[1]);
    const held = handle ?? frame.querySelector("[data-handle]");
    if (held) carry(held, to);
    store.move([...target, ...to], { continues: id, dragging: plotOf(frame).plot });
  }

  function offerToDelete(handle) {
    const [x, y] = centre(handle);
    deleter.dataset.change = JSON.stringify(["remove", ...nameOf(handle)]);
    deleter.hidden = false;
    const { width, height } = deleter.getBoundingClientRect();
    deleter.style.left = `${Math.max(4, Math.min(x - width / 2, innerWidth - width - 4))}px`;
    deleter.style.top = `${y - height - 2 * ON_A_POINT_PX}px`;
  }

  function tap(event) {
    const { frame, handle, from, target, id } = press;
    const { plot, gesture } = plotOf(frame);
    const again = tapped?.name === target.join() && event.timeStamp - tapped.at < DOUBLE_MS;
    // A finger's target is far larger than the point in it, and may fill the gap to the next.
    const beside = handle?.matches(".point") && distance(centre(handle), event) > ON_A_POINT_PX;
    const onHandle = handle && !handle.matches(".bar") && !beside;
    tapped = onHandle && !again ? { name: target.join(), at: event.timeStamp } : null;
    if (onHandle && "removable" in handle.dataset) {
      if (again) store.move(["remove", ...target.slice(1)]);
      else if (event.pointerType === "touch") offerToDelete(handle);
    } else if (!onHandle && gesture) {
      const continues = gesture === "drag" ? id : null;
      store.move(["point", plot, ...fractions(frame, ...from)], { continues });
    } else {
      tips.readAt(frame, event);
    }
  }

  page.on("pointerdown", (event) => {
    if (event.target !== deleter) deleter.hidden = true;
    const frame = event.target.closest("[data-plot] .overlay");
    if (!frame || event.button || !event.isPrimary || plotOf(frame).gesture === "sketch") return;
    const handle = handleAt(event);
    const from = [event.clientX, event.clientY];
    const follows = Boolean(handle) || plotOf(frame).gesture === "drag";
    const isFinger = event.pointerType === "touch";
    press = {
      frame,
      handle,
      from,
      follows,
      grip: handle ? centre(handle).map((at, i) => at - from[i]) : [0, 0],
      slop: follows ? (isFinger ? TAP_SLOP_PX : MOUSE_SLOP_PX) : CLICK_SLOP_PX,
      target: handle ? ["drag", ...nameOf(handle)] : ["point", plotOf(frame).plot],
      id: `press ${++presses}`,
      width: innerWidth,
      mayScroll: isFinger && getComputedStyle(event.target).touchAction !== "none",
    };
    frame.setPointerCapture(event.pointerId);
    if (follows) event.preventDefault();
    if (handle) handle.focus({ preventScroll: true, focusVisible: false });
    else if (follows && !isFinger) follow(event);
  });

  page.on("pointermove", (event) => {
    if (!press || !event.isPrimary || hasTurned(press)) return;
    // Where a finger can scroll the page, one that sets off up or down is doing that.
    const isUpright = Math.abs(event.clientY - press.from[1]) > Math.abs(event.clientX - press.from[0]);
    if (!press.moved && isUpright && distance(press.from, event) > press.slop && press.mayScroll) return void (press = null);
    press.moved ||= distance(press.from, event) > press.slop;
    if (press.moved && press.follows) follow(event);
    else if (press.moved) tips.readAt(press.frame, event);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    page.on(type, (event) => {
      if (!event.isPrimary) return;
      if (type === "pointerup" && press && !press.moved && !hasTurned(press)) tap(event);
      press = null;
      if (store.isSettled()) settle();
    });
  }

  page.on("click", () => (deleter.hidden = true), { target: deleter });
  page.on("resize", () => (deleter.hidden = true), { target: window });

  page.on("keydown", (event) => {
    const { target: handle, key } = event;
    if (!handle.dataset.handle || event.altKey || event.ctrlKey || event.metaKey) return;
    const name = nameOf(handle);
    if (key in ARROWS) {
      // A run of one key is a single change, so that the presses to come can be fetched ahead.
      const continues = `${name} ${key} ${event.shiftKey}`;
      run = store.continuing(continues) ? run + 1 : 1;
      const step = ARROWS[key].map((way) => way * (event.shiftKey ? 5 : 1));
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
