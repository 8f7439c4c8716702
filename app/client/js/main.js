// Join the parts, show the frame that came with the page, and connect.
import "./actions.js";
import "./clicker.js";
import "./handles.js";
import { onTravel } from "./address.js";
import { connect } from "./connection.js";
import { typing } from "./controls.js";
import { draw } from "./figures.js";
import { embedded } from "./settings.js";
import { fill, resetInputs } from "./slots.js";
import { begin, end, hooks, open } from "./store.js";
import { supply } from "./upload.js";

hooks.supply = supply;
hooks.show = (frame, newest) => {
  const root = document.documentElement;
  const handle = document.activeElement.closest("[data-plot]");
  if (root.className !== frame.modes) root.className = frame.modes;
  if (document.title !== frame.title) document.title = frame.title;
  fill(document.body, frame);
  // An older frame must not pull a slider back from under the hand.
  if (newest) resetInputs(document.body, typing);
  draw(frame);
  // Deleting the last point takes the focused handle with it.
  if (handle && document.activeElement === document.body) {
    [...handle.querySelectorAll("[data-handle]")].at(-1)?.focus({ preventScroll: true });
  }
};

addEventListener("pointerdown", begin, true);
addEventListener("keydown", ({ repeat }) => repeat || begin(), true);
for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(type, end);

onTravel(open);
// The page of a session that already existed has another link's frame in it.
const [query, first] = [location.search.slice(1), embedded("first")];
open(query, first.query === query ? first.frame : null);
connect();
