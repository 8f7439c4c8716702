// Dragging, clicking and keying on a plot. Positions go to Python as fractions of its frame.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const DRAG_SLOP_PX = 3;
const CLICK_SLOP_PX = 14;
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

function fractions(frame, x, y) {
  const { left, bottom, width, height } = frame.getBoundingClientRect();
  return [(x - left) / width, (bottom - y) / height].map((share) => Number(share.toFixed(4)));
}

export function attachHandles(page, store) {
  let press = null;
  let presses = 0;
  let tapped = null;
  let run = null;

  function follow({ clientX, clientY }) {
    const { frame, target, grip, id } = press;
    const to = fractions(frame, clientX + grip[0], clientY + grip[1]);
    store.move([...target, ...to], { continues: id });
  }

  function tap(event) {
    const { frame, handle, from, target } = press;
    const { plot, gesture } = plotOf(frame);
    const again = tapped?.name === target.join() && event.timeStamp - tapped.at < DOUBLE_MS;
    tapped = again ? null : { name: target.join(), at: event.timeStamp };
    if (handle && !handle.matches(".bar")) {
      if (again && "removable" in handle.dataset) store.move(["remove", ...target.slice(1)]);
    } else if (gesture) {
      const continues = gesture === "drag" ? press.id : null;
      store.move(["point", plot, ...fractions(frame, ...from)], { continues });
    }
  }

  page.on("pointerdown", (event) => {
    const frame = event.target.closest("[data-plot] .overlay");
    if (!frame || event.button || !event.isPrimary) return;
    const handle = handleAt(event);
    const from = [event.clientX, event.clientY];
    press = {
      frame,
      handle,
      from,
      grip: handle ? centre(handle).map((at, i) => at - from[i]) : [0, 0],
      follows: Boolean(handle) || plotOf(frame).gesture === "drag",
      target: handle ? ["drag", ...nameOf(handle)] : ["point", plotOf(frame).plot],
      id: `press ${++presses}`,
    };
    frame.setPointerCapture(event.pointerId);
    if (press.follows) event.preventDefault();
    if (handle) handle.focus({ preventScroll: true, focusVisible: false });
    else if (press.follows && event.pointerType !== "touch") follow(event);
  });

  page.on("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    press.moved ||= distance(press.from, event) > (press.follows ? DRAG_SLOP_PX : CLICK_SLOP_PX);
    if (press.moved && press.follows) follow(event);
  });

  page.on("pointerup", (event) => {
    if (press && !press.moved) tap(event);
    press = null;
  });

  page.on("pointercancel", () => (press = null));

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
}
