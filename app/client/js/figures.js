// The Bokeh figures. They are embedded once and reused by every preset; a frame sets their data.
import { load, settings } from "./settings.js";
import { patch } from "./slots.js";

const LAYERS = settings.figure.layers;
const MOST_FIGURES = 6;
const figures = [];
// Bokeh embeds only into the document, so figures that are not in use wait here.
const spares = document.getElementById("spares");
let look = null;
let latest = null;

export const bokehLoaded = Promise.all([
  load(settings.bokeh),
  document.fonts.load("1em Inter").catch(() => {}),
]).then(() => Bokeh.set_log_level("warn"));

/** The styles in the current theme's colours and at the current size. */
function currentLook() {
  const css = getComputedStyle(document.documentElement);
  const colour = (name) => css.getPropertyValue(`--${name}`).trim();
  const em = parseFloat(css.fontSize);
  const scale = (em / 14) * css.getPropertyValue("--thickness");
  const styles = {};
  for (const [name, style] of Object.entries(settings.figure.styles)) {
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

class Figure {
  shown = {};
  element = document.createElement("div");
  canvas = document.createElement("div");
  overlay = document.createElement("div");

  constructor() {
    this.canvas.className = "canvas";
    this.overlay.className = "overlay";
    this.element.append(this.canvas, this.overlay);
    this.park();
    this.embedded = this.embed();
  }

  park() {
    spares.append(this.element);
    this.overlay.replaceChildren();
    this.shown = {};
  }

  async embed() {
    await bokehLoaded;
    // Inert, or Bokeh's canvas would be a stop for Tab that does nothing.
    const inner = Object.assign(document.createElement("div"), { inert: true });
    this.canvas.append(inner);
    [this.view] = await Bokeh.embed.embed_item(settings.figure.item, inner);
    const named = (name) => [name, this.view.model.document.get_model_by_name(name)];
    this.models = Object.fromEntries(["x", "y", "grid", ...LAYERS].map(named));
    this.view.repainted.connect(() => this.alignOverlay());
    if (latest) draw(latest);
  }

  alignOverlay() {
    const { left, top, width, height } = this.view.frame.bbox;
    const css = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    if (this.aligned !== css) this.overlay.style.cssText = this.aligned = css;
  }

  show(part) {
    if (!this.view) return;
    if (this.look !== look) [this.look, this.shown] = [look, {}];
    const changed = (name) => this.shown[name] !== (this.shown[name] = part(name));
    if (changed("overlay")) patch(this.overlay, part("overlay"));
    if (changed("description")) this.describe(part("description"));
    if (this.isSmall !== (this.isSmall = part("axes") === "null")) this.shown = {};
    const stale = ["axes", ...LAYERS].filter(changed);
    if (!stale.length) return;
    this.paint(() => {
      for (const name of stale) {
        if (name === "axes") this.setAxes(JSON.parse(part(name)));
        else this.models[name].data = this.columns(name, JSON.parse(part(name)));
      }
    }, stale.includes("axes"));
  }

  /** Bokeh would wait up to two frames to paint, so hold its requests back and paint at once. */
  async paint(update, layOut) {
    this.view.pause();
    update();
    await this.view.ready;
    if (layOut) {
      this.view.invalidate_layout();
      this.view.request_repaint();
    }
    this.view.unpause(true);
    this.view.paint();
  }

  describe(text) {
    this.canvas.role = text ? "img" : null;
    this.canvas.ariaLabel = text ?? null;
  }

  columns(layer, marks) {
    const data = Object.fromEntries(Object.keys(this.models[layer].data).map((key) => [key, []]));
    for (const [name, [xs, ys]] of marks) {
      const style = look.styles[name];
      const worn = this.isSmall ? { ...style, width: style.width * 0.7 } : style;
      const own = layer === "points" ? { x: xs[0], y: ys[0] } : { x: xs, y: ys };
      for (const [key, column] of Object.entries(data)) {
        column.push(...(own[key] ?? own.x.map(() => worn[key])));
      }
    }
    return data;
  }

  setAxes(axes) {
    const { em, muted, rule } = look;
    const size = `${Math.round(em * 0.9)}px`;
    for (const name of ["x", "y"]) {
      const { label, ticks } = axes?.[name] ?? { label: "", ticks: [] };
      this.models[name].ticker.ticks = ticks.map(([at]) => at);
      this.models[name].setv({
        visible: Boolean(label || ticks.length),
        // Bokeh reads $$…$$ as TeX. A word joiner keeps a person's column name plain text.
        axis_label: label ? label.replace(/[$\\]/g, "$&\u2060") : null,
        major_label_overrides: new Map(ticks),
        axis_line_color: name === "x" ? muted : null,
        axis_label_text_color: muted,
        major_label_text_color: muted,
        axis_label_text_font_size: size,
        major_label_text_font_size: size,
      });
    }
    this.models.grid.grid_line_color = rule;
    const border = (ems) => (axes ? Math.round(ems * em) : 2);
    const borders = {
      min_border_left: border(axes?.y.ticks.length ? 3.7 : 0.3),
      min_border_right: border(0.9),
      min_border_top: border(0.5),
      min_border_bottom: border(0.3),
    };
    // Silently, or each border would lay the whole figure out again.
    this.view.model.setv(borders, { silent: true });
  }
}

export function draw(frame) {
  if (frame.modes !== latest?.modes) look = currentLook();
  latest = frame;
  for (const host of document.querySelectorAll("[data-figure]")) {
    const index = host.dataset.figure;
    const figure = (figures[index] ??= new Figure());
    if (figure.element.parentNode !== host) host.replaceChildren(figure.element);
    figure.show((name) => frame[`${name}:${index}`]);
  }
  for (const figure of figures) if (!figure.element.isConnected) figure.park();
}

/** Embed the figures that other presets will need, so that switching does not wait for them. */
export async function embedSpares() {
  for (let index = 0; index < MOST_FIGURES; index++) {
    await (figures[index] ??= new Figure()).embedded;
  }
}

function restyle() {
  const before = JSON.stringify(look);
  const now = currentLook();
  if (!latest || JSON.stringify(now) === before) return;
  look = now;
  draw(latest);
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
addEventListener("resize", restyle);
