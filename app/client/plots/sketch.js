// Lets the person draw a curve on a plot. The line shows at once, and Python makes it into an answer.
import { fractions, hasTurned, plotOf } from "./handles.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_POINTS = 120;

/**
 * @param {Page} page
 * @param {Store} store
 */
export function attachSketch(page, store) {
  /** @type {Stroke | null} */
  let stroke = null;

  /**
   * @param {Stroke} stroke
   * @param {PointerEvent} pointer
   */
  function extend({ overlay, points, line }, { clientX, clientY }) {
    points.push(fractions(overlay, [clientX, clientY]));
    line.setAttribute("points", points.map(([u, v]) => `${u},${1 - v}`).join(" "));
  }

  page.on("pointerdown", (event) => {
    const overlay = event.target.closest('[data-gesture="sketch"] .overlay');
    if (!overlay || event.button || !event.isPrimary) return;
    const ink = document.createElementNS(SVG, "svg");
    const attributes = { class: "ink", viewBox: "0 0 1 1", preserveAspectRatio: "none" };
    for (const [name, value] of Object.entries(attributes)) ink.setAttribute(name, value);
    overlay.after(ink);
    overlay.setPointerCapture(event.pointerId);
    event.preventDefault();
    const line = ink.appendChild(document.createElementNS(SVG, "polyline"));
    stroke = { overlay, points: [], line, windowWidth: innerWidth };
    extend(stroke, event);
  });

  page.on("pointermove", (event) => stroke && event.isPrimary && !hasTurned(stroke) && extend(stroke, event));

  page.on(["pointerup", "pointercancel"], (event) => {
    if (!stroke || !event.isPrimary) return;
    const { overlay, points } = stroke;
    const every = Math.ceil(points.length / MOST_POINTS);
    const thinned = points.filter((_, i) => i % every === 0 || i === points.length - 1);
    stroke = null;
    store.move(["stroke", plotOf(overlay).plot, thinned.join(" ")]);
  });

  return {
    /** Remove the drawn lines now that the frame shows them, except one that is still being drawn. */
    settle() {
      for (const ink of page.findAll(".ink")) if (!ink.contains(stroke?.line ?? null)) ink.remove();
    },
  };
}
