// The pool of figures. They are embedded once and reused by every preset.
import { Figure } from "./figure.js";
import { loadScripts } from "./scripts.js";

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
  return { styles, em, muted: colour("muted"), rule: colour("rule") };
}

export function createFigures(page) {
  const design = page.settings.figure;
  const pool = [];
  // Bokeh embeds only into the document, so figures that are not in use wait here.
  const spares = page.find(".spares");
  const font = document.fonts.load("1em Inter").catch(() => {});
  const loaded = Promise.all([loadScripts(page.settings.bokeh), font]);
  let look = null;
  let latest = null;

  function figureAt(index) {
    if (!pool[index]) {
      const figure = (pool[index] = new Figure(design));
      figure.park(spares);
      figure.embedded = loaded.then(() => figure.embed()).then(() => latest && draw(latest));
    }
    return pool[index];
  }

  function draw(frame) {
    if (frame.modes !== latest?.modes) look = currentLook(page.root, design.styles);
    latest = frame;
    for (const holder of page.root.querySelectorAll("[data-figure]")) {
      const index = holder.dataset.figure;
      const figure = figureAt(index);
      if (figure.element.parentNode !== holder) holder.replaceChildren(figure.element);
      figure.show((name) => frame[`${name}:${index}`], look);
    }
    for (const figure of pool) if (!figure.element.isConnected) figure.park(spares);
  }

  function restyle() {
    const now = currentLook(page.root, design.styles);
    if (!latest || JSON.stringify(now) === JSON.stringify(look)) return;
    look = now;
    draw(latest);
  }

  page.on("change", restyle, { target: matchMedia("(prefers-color-scheme: dark)") });
  page.on("resize", restyle, { target: window });

  return {
    draw,
    remove: () => pool.forEach((figure) => figure.embedded.then(() => figure.plot.remove())),

    /** Embed the figures that other presets will need, so that switching does not wait for them. */
    async embedSpares() {
      for (let index = 0; index < MOST_FIGURES; index++) await figureAt(index).embedded;
    },
  };
}
