// Dragging, clicking and keying on a plot. Positions go to Python as fractions of its frame.
import { continuing, move } from "./store.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SLOP_PX = 3;
const DOUBLE_MS = 400;
let drag = null;
let drags = 0;
let presses = 0;
let tapped = {};

const plotOf = (element) => element.closest("[data-plot]").dataset;
const nameOf = (element) => `${plotOf(element).plot}/${element.dataset.handle ?? ""}`;

function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** Handles may overlap, as on a phone; the one meant is the nearest. */
function nearestHandle({ clientX, clientY }) {
  const away = (handle) => Math.hypot(centre(handle)[0] - clientX, centre(handle)[1] - clientY);
  const under = document.elementsFromPoint(clientX, clientY).filter((e) => e.dataset.handle);
  return under.sort((a, b) => away(a) - away(b))[0];
}

function fractions(frame, x, y) {
  const { left, bottom, width, height } = frame.getBoundingClientRect();
  return [((x - left) / width).toFixed(4), ((bottom - y) / height).toFixed(4)];
}

function follow({ clientX, clientY }) {
  const { frame, name, grip, id } = drag;
  move(["drag", name, ...fractions(frame, clientX + grip[0], clientY + grip[1])], id);
}

document.addEventListener("pointerdown", (event) => {
  const frame = event.target.closest("[data-plot] .overlay");
  if (!frame || event.button || !event.isPrimary) return;
  const handle = nearestHandle(event);
  const from = [event.clientX, event.clientY];
  const grip = handle ? centre(handle).map((at, i) => at - from[i]) : [0, 0];
  const follows = Boolean(handle) || plotOf(frame).gesture === "drag";
  drag = { frame, handle, from, grip, follows, name: nameOf(handle ?? frame), id: ++drags };
  frame.setPointerCapture(event.pointerId);
  if (follows) event.preventDefault();
  if (handle) handle.focus({ preventScroll: true, focusVisible: false });
  else if (follows && event.pointerType !== "touch") follow(event);
});

document.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  drag.moved ||= Math.hypot(event.clientX - drag.from[0], event.clientY - drag.from[1]) > SLOP_PX;
  if (drag.moved && drag.follows) follow(event);
});

document.addEventListener("pointerup", (event) => {
  if (drag && !drag.moved) {
    const { name, handle, frame } = drag;
    const again = event.timeStamp - tapped.at < DOUBLE_MS;
    if (handle && again && tapped.name === name) move(["remove", name]);
    else if (!handle && plotOf(frame).gesture && (drag.follows || !again)) follow(event);
    tapped = handle && again && tapped.name === name ? {} : { name, at: event.timeStamp };
  }
  drag = null;
});

document.addEventListener("pointercancel", () => (drag = null));

document.addEventListener("keydown", (event) => {
  const { target: handle, key } = event;
  if (!handle.dataset.handle || event.altKey || event.ctrlKey || event.metaKey) return;
  const name = nameOf(handle);
  if (key in ARROWS) {
    // A run of one key is a single change, so that the presses to come can be fetched ahead.
    const id = `${name} ${key} ${event.shiftKey}`;
    presses = continuing(id) ? presses + 1 : 1;
    const step = ARROWS[key].map((way) => way * (event.shiftKey ? 5 : 1));
    const nudge = (more) => ["nudge", name, ...step.map((size) => `${size * (presses + more)}`)];
    move(nudge(0), id, [nudge(1), nudge(2)]);
  } else if (key === "Delete" || key === "Backspace") {
    move(["remove", name]);
  } else {
    return;
  }
  event.preventDefault();
});
