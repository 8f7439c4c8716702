// The pool of figures. They are embedded once and reused by every preset.
import { Figure } from "./figure.js";
import { afterPaint } from "../engine/painting.js";
import { loadScript } from "../engine/load-script.js";
import { patch } from "../engine/slots.js";

const MOST_FIGURES = 6;

/** The styles in the current theme's colours and at the current size. */
function currentLook(root, named) {
  const css = getComputedStyle(root);
  const colour = (name) => css.getPropertyValue(`--${name}`).trim();
  const em = parseFloat(css.fontSize);
  const scale = (em / 14) * css.getPropertyValue("--thickness");
  const styles = {};
  for (const [name, style] of Object.entries(named)) {
    styles[name] = {
      ...style,
      colour: colour(style.colour),
      inside: colour(style.inside),
      width: style.width * scale,
      size: (style.size * em) / 14,
      dash: style.dash.map((length) => Math.round(length * scale)),
    };
  }
  return { styles, em };
}

/** `stillOf` is the link whose stills the markup came with. They stay until Bokeh has loaded. */
export function createFigures(page, { stillOf }) {
  const design = page.settings.figure;
  const pool = [];
  // Bokeh embeds only into the document, so figures that are not in use wait here.
  const spares = page.find(".spares");
  const font = document.fonts.load("1em Inter").catch(() => {});
  const loaded = Promise.all([window.Bokeh ?? loadScript(page.settings.bokeh), font]);
  let look = null;
  let latest = null;
  let measured = null;
  let sizes = [];

  function figureAt(index) {
    if (!pool[index]) {
      const figure = (pool[index] = new Figure(design));
      figure.park(spares);
      figure.embedded = loaded.then(() => figure.embed()).then(() => latest && draw(latest));
    }
    return pool[index];
  }

  /** Measured only when the layout may have changed, as that makes the browser lay the page out. */
  function measure(frame) {
    const layout = [frame.modes, frame.plots, frame.focus, frame.tabs, frame.question].join();
    if (layout === measured) return;
    measured = layout;
    const holders = [...page.root.querySelectorAll("[data-figure]")];
    sizes = holders.map(({ clientWidth: width, clientHeight: height }) => ({ width, height }));
    const now = currentLook(page.root, design.styles);
    if (JSON.stringify(now) !== JSON.stringify(look)) look = now;
  }

  function draw(frame) {
    latest = frame;
    measure(frame);
    page.root.querySelectorAll("[data-figure]").forEach((holder, index) => {
      const part = (name) => frame[`${name}:${holder.dataset.figure}`];
      // A phone shows one plot at a time, and is spared the painting of the others.
      if (!sizes[index].width) return;
      const figure = figureAt(index);
      if (!figure.plot) {
        if (part("still") || frame.base !== stillOf) patch(holder, part("still") ?? "");
        return;
      }
      if (figure.element.parentNode !== holder) holder.replaceChildren(figure.element);
      figure.show(part, look, sizes[index]);
    });
    for (const figure of pool) if (figure && !figure.element.isConnected) figure.park(spares);
  }

  function redraw() {
    measured = null;
    if (latest) draw(latest);
  }

  page.on("change", redraw, { target: matchMedia("(prefers-color-scheme: dark)") });
  page.on("resize", redraw, { target: window });

  return {
    draw,
    redraw,
    remove: () => pool.forEach((figure) => figure.embedded.then(() => figure.plot.remove())),

    /** Embed the figures that other presets will need, so that switching does not wait for them. */
    async embedSpares() {
      await loaded;
      await Promise.all(pool.map((figure) => figure.embedded));
      await afterPaint();
      for (let index = 0; index < MOST_FIGURES; index++) await figureAt(index).embedded;
    },
  };
}
