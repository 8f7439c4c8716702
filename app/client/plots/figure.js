// Shows one plot of a frame: a Bokeh figure, with handles, labels and curves' names as HTML over it.
import { embedFigure } from "../engine/bokeh-adapter.js";
import { placeNames } from "./curve-names.js";
import { create } from "../engine/dom.js";
import { patch } from "../engine/slots.js";

const ROOMY_PX = 290;
const SMALLEST_MARKERS = 0.6;

export class Figure {
  /** @type {Record<string, string>} The text of each piece of the frame that is on show. */
  shown = {};
  /** @type {Record<string, Mark[]>} The marks of each layer. */
  parsed = {};
  /** @type {PlacedNames} */
  named = new Map();
  /** @type {Look} */
  look = { styles: {}, em: 0 };
  isSmall = false;
  /** The factor by which markers shrink on a plot that has little room. */
  markers = 1;
  embedded = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  painting;
  element = create("div");
  canvas = create("div", { className: "canvas" });
  overlay = create("div", { className: "overlay" });
  names = create("div", { className: "names" });

  /** @param {FigureDesign} design */
  constructor(design) {
    this.design = design;
    this.names.setAttribute("aria-hidden", "true");
    this.element.append(this.canvas, this.names, this.overlay);
  }

  /**
   * Take the figure off the screen until another plot needs it.
   * @param {Element} spares
   */
  park(spares) {
    spares.append(this.element);
    this.overlay.replaceChildren();
    this.names.replaceChildren();
    this.shown = {};
  }

  async embed() {
    // Inert, or Bokeh's canvas would be a stop for Tab that does nothing.
    const inner = this.canvas.appendChild(create("div", { inert: true }));
    this.plot = await embedFigure(this.design.item, inner, (size) => this.painted(size));
  }

  /** @param {Size} area The size of the data area. */
  painted({ width, height }) {
    if (width === this.area?.width && height === this.area.height) return;
    /** @type {Size | undefined} */
    this.area = { width, height };
    this.writeNames();
    // The legend may not shrink again. A name might fit only while the legend is short, or only while
    // it is long, and the two would then resize each other for ever.
    this.legend?.style.setProperty("min-height", getComputedStyle(this.legend).height);
  }

  get legend() {
    return this.element.closest("[data-plot]")?.querySelector(".legend");
  }

  /**
   * @param {(name: string) => string | undefined} part Gives this plot's pieces of the frame by name.
   * @param {Look} look
   * @param {Size} size The size of the figure's holder. It is a new object for each new layout.
   */
  show(part, look, size) {
    const isSmall = !part("axes");
    const room = Math.round((10 * Math.sqrt(size.width * size.height)) / ROOMY_PX) / 10;
    const markers = isSmall ? 1 : Math.min(1, Math.max(SMALLEST_MARKERS, room));
    if (this.look !== look || this.isSmall !== isSmall) this.shown = {};
    if (this.markers !== markers) delete this.shown.points;
    if (this.size !== size) this.legend?.style.removeProperty("min-height");
    Object.assign(this, { look, isSmall, markers });
    /** @type {Size | undefined} */
    this.size = size;
    const changed = (/** @type {string} */ name) => this.shown[name] !== (this.shown[name] = part(name) ?? "");
    if (changed("overlay")) patch(this.overlay, this.shown.overlay);
    if (changed("description")) this.describe(this.shown.description);
    const stale = this.design.layers.filter(changed);
    for (const name of stale) this.parsed[name] = JSON.parse(this.shown[name]);
    if (stale.length || changed("legend")) this.writeNames();
    if (stale.length) this.painting = this.plot?.paint(stale, (layer, names) => this.columns(layer, names));
  }

  /** Lay a copy of the picture over the canvas, for printing. */
  async showCopy() {
    await this.painting;
    if (this.plot) this.canvas.after(Object.assign(this.plot.copy(), { className: "copy", style: "" }));
  }

  /** Write the curves' names beside them where they fit, and hide those names in the legend. */
  writeNames() {
    const { legend } = this;
    if (!legend || !this.area || !this.parsed.lines) return this.names.replaceChildren();
    const { width, height } = this.area;
    const { em } = this.look;
    const taken = [...this.overlay.querySelectorAll(".label, .knob, .bar")].map(({ style, textContent }) => {
      const reach = (0.5 * textContent.length + 0.8) * em;
      const left = (parseFloat(style.left) * width) / 100 - reach;
      const top = height - (parseFloat(style.bottom) * height) / 100 - 1.2 * em;
      return { left, top, width: 2 * reach, height: 2.4 * em };
    });
    const marks = { lines: this.parsed.lines, points: this.parsed.points, taken };
    this.named = placeNames(marks, { width, height, ...this.look, span: this.design.span }, this.named);
    const spans = [...this.named].map(([name, { box, colour }]) => {
      const span = create("span", { textContent: name });
      span.style.cssText = `left:${(100 * (box.left + box.width / 2)) / width}%;top:${(100 * box.top) / height}%;color:${colour}`;
      return span;
    });
    this.names.replaceChildren(...spans);
    for (const entry of legend.querySelectorAll("[data-name]")) entry.hidden = this.named.has(entry.dataset.name);
  }

  /** @param {string} text What a screen reader says of the plot. */
  describe(text) {
    for (const [name, value] of Object.entries({ role: "img", "aria-label": text })) {
      if (text) this.canvas.setAttribute(name, value);
      else this.canvas.removeAttribute(name);
    }
  }

  /**
   * Return a layer's marks as the columns of Bokeh's data source.
   * @param {string} layer
   * @param {string[]} names The names of the columns.
   */
  columns(layer, names) {
    /** @type {Columns} */
    const data = Object.fromEntries(names.map((key) => [key, []]));
    for (const [name, [xs, ys]] of this.parsed[layer]) {
      const style = this.look.styles[name];
      const thinning = this.isSmall ? 0.7 : layer === "points" ? this.markers : 1;
      /** @type {MarkStyle} */
      const scaled = { ...style, width: style.width * thinning, size: style.size * this.markers };
      /** @type {Columns} */
      const own = layer === "points" ? { x: xs[0], y: ys[0] } : { x: xs, y: ys };
      for (const [key, column] of Object.entries(data)) {
        column.push(...(own[key] ?? own.x.map(() => scaled[key])));
      }
    }
    return data;
  }
}
