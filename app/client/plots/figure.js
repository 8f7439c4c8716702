// One Bokeh figure, and the handles and labels over it. A frame sets its data.
import { embedFigure } from "../engine/bokeh-adapter.js";
import { placeNames } from "./curve-names.js";
import { patch } from "../engine/slots.js";

const ROOMY_PX = 290;
const SMALLEST_MARKERS = 0.6;

export class Figure {
  shown = {};
  parsed = {};
  element = document.createElement("div");
  canvas = document.createElement("div");
  overlay = document.createElement("div");
  names = document.createElement("div");
  named = new Map();

  /** `design` is the serialised figure and the names of its layers. */
  constructor(design) {
    this.design = design;
    this.canvas.className = "canvas";
    this.overlay.className = "overlay";
    this.names.className = "names";
    this.names.setAttribute("aria-hidden", true);
    this.element.append(this.canvas, this.names, this.overlay);
  }

  park(spares) {
    spares.append(this.element);
    this.overlay.replaceChildren();
    this.names.replaceChildren();
    this.shown = {};
  }

  async embed() {
    // Inert, or Bokeh's canvas would be a stop for Tab that does nothing.
    const inner = Object.assign(document.createElement("div"), { inert: true });
    this.canvas.append(inner);
    const plot = await embedFigure(this.design.item, inner, (box) => this.painted(box));
    this.models = Object.fromEntries(this.design.layers.map((name) => [name, plot.model(name)]));
    this.plot = plot;
  }

  painted({ width, height }) {
    if (width === this.frame?.width && height === this.frame.height) return;
    this.frame = { width, height };
    this.writeNames();
    // A legend that could shrink again might trade a row with the plot for ever, as a name fits
    // at one of the two heights only.
    this.legend?.style.setProperty("min-height", getComputedStyle(this.legend).height);
  }

  get legend() {
    return this.element.closest("[data-plot]")?.querySelector(".legend");
  }

  /**
   * `part` gives this plot's pieces of the frame by name, and `look` is the theme's styles.
   * `size` is its holder's, and is another object for each new layout.
   */
  show(part, look, size) {
    const isSmall = !part("axes");
    const room = Math.round((10 * Math.sqrt(size.width * size.height)) / ROOMY_PX) / 10;
    const markers = isSmall ? 1 : Math.min(1, Math.max(SMALLEST_MARKERS, room));
    if (this.look !== look || this.isSmall !== isSmall) this.shown = {};
    if (this.markers !== markers) delete this.shown.points;
    if (this.size !== size) this.legend?.style.removeProperty("min-height");
    Object.assign(this, { look, isSmall, markers, size });
    const changed = (name) => this.shown[name] !== (this.shown[name] = part(name) ?? "");
    if (changed("overlay")) patch(this.overlay, part("overlay"));
    if (changed("description")) this.describe(part("description"));
    const stale = this.design.layers.filter(changed);
    for (const name of stale) this.parsed[name] = JSON.parse(part(name));
    if (stale.length || changed("legend")) this.writeNames();
    if (!stale.length) return;
    this.plot.paint(() => {
      for (const name of stale) this.models[name].data = this.columns(name, this.parsed[name]);
    });
  }

  /** A curve that is named on the plot leaves the legend. */
  writeNames() {
    const { legend } = this;
    if (!legend || !this.frame || !this.parsed.lines) return this.names.replaceChildren();
    const { width, height } = this.frame;
    const { em, styles } = this.look;
    const taken = [...this.overlay.querySelectorAll(".label, .knob, .bar")].map(({ style, textContent }) => {
      const reach = (0.5 * textContent.length + 0.8) * em;
      const left = (parseFloat(style.left) * width) / 100 - reach;
      const top = height - (parseFloat(style.bottom) * height) / 100 - 1.2 * em;
      return { left, top, width: 2 * reach, height: 2.4 * em };
    });
    const sizes = { width, height, em, styles, span: this.design.span };
    this.named = placeNames({ ...this.parsed, taken }, sizes, this.named);
    const spans = [...this.named].map(([name, { box, colour }]) => {
      const span = Object.assign(document.createElement("span"), { textContent: name });
      span.style.cssText = `left:${box.left + box.width / 2}px;top:${box.top}px;color:${colour}`;
      return span;
    });
    this.names.replaceChildren(...spans);
    for (const entry of legend.children) entry.hidden = this.named.has(entry.dataset.name);
  }

  describe(text) {
    for (const [name, value] of Object.entries({ role: "img", "aria-label": text })) {
      if (text) this.canvas.setAttribute(name, value);
      else this.canvas.removeAttribute(name);
    }
  }

  columns(layer, marks) {
    const data = Object.fromEntries(Object.keys(this.models[layer].data).map((key) => [key, []]));
    for (const [name, [xs, ys]] of marks) {
      const style = this.look.styles[name];
      const thinning = this.isSmall ? 0.7 : layer === "points" ? this.markers : 1;
      const worn = { ...style, width: style.width * thinning, size: style.size * this.markers };
      const own = layer === "points" ? { x: xs[0], y: ys[0] } : { x: xs, y: ys };
      for (const [key, column] of Object.entries(data)) {
        column.push(...(own[key] ?? own.x.map(() => worn[key])));
      }
    }
    return data;
  }
}
