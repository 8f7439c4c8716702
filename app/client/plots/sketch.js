// Drawing a curve on a plot. The ink is here at once; Python makes the stroke into an answer.
import { fractions, hasTurned } from "./handles.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_POINTS = 120;

export function attachSketch(page, store) {
  let stroke = null;

  function extend({ clientX, clientY }) {
    stroke.points.push(fractions(stroke.frame, clientX, clientY));
    stroke.line.setAttribute("points", stroke.points.map(([u, v]) => `${u},${1 - v}`).join(" "));
  }

  page.on("pointerdown", (event) => {
    const frame = event.target.closest('[data-gesture="sketch"] .overlay');
    if (!frame || event.button || !event.isPrimary) return;
    const ink = document.createElementNS(SVG, "svg");
    const attributes = { class: "ink", viewBox: "0 0 1 1", preserveAspectRatio: "none" };
    for (const [name, value] of Object.entries(attributes)) ink.setAttribute(name, value);
    frame.after(ink);
    frame.setPointerCapture(event.pointerId);
    event.preventDefault();
    const line = ink.appendChild(document.createElementNS(SVG, "polyline"));
    stroke = { frame, points: [], line, width: innerWidth };
    extend(event);
  });

  page.on("pointermove", (event) => stroke && event.isPrimary && !hasTurned(stroke) && extend(event));

  for (const type of ["pointerup", "pointercancel"]) {
    page.on(type, (event) => {
      if (!stroke || !event.isPrimary) return;
      const { frame, points } = stroke;
      const every = Math.ceil(points.length / MOST_POINTS);
      const kept = points.filter((_, i) => i % every === 0 || i === points.length - 1);
      stroke = null;
      store.move(["stroke", frame.closest("[data-plot]").dataset.plot, kept.join(" ")]);
    });
  }

  return {
    /** The frames have caught up, so the ink can go, but for a stroke that is being drawn. */
    settle() {
      for (const ink of page.root.querySelectorAll(".ink")) if (!ink.contains(stroke?.line ?? null)) ink.remove();
    },
  };
}
