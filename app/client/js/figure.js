// One Bokeh figure, and the handles and labels over it. A frame sets its data and its ticks.
import { embedFigure } from "./adapter.js";
import { patch } from "./slots.js";

export class Figure {
  shown = {};
  element = document.createElement("div");
  canvas = document.createElement("div");
  overlay = document.createElement("div");

  /** `design` is the serialised figure and the names of its layers. */
  constructor(design) {
    this.design = design;
    this.canvas.className = "canvas";
    this.overlay.className = "overlay";
    this.element.append(this.canvas, this.overlay);
  }

  park(spares) {
    spares.append(this.element);
    this.overlay.replaceChildren();
    this.shown = {};
  }

  async embed() {
    // Inert, or Bokeh's canvas would be a stop for Tab that does nothing.
    const inner = Object.assign(document.createElement("div"), { inert: true });
    this.canvas.append(inner);
    const plot = await embedFigure(this.design.item, inner, (box) => this.alignOverlay(box));
    const names = ["x", "y", "grid", ...this.design.layers];
    this.models = Object.fromEntries(names.map((name) => [name, plot.model(name)]));
    this.plot = plot;
  }

  alignOverlay({ left, top, width, height }) {
    const css = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    if (this.aligned !== css) this.overlay.style.cssText = this.aligned = css;
  }

  /** `part` gives this plot's pieces of the frame by name; `look` is the theme's styles. */
  show(part, look) {
    if (!this.plot) return;
    const isSmall = part("axes") === "null";
    if (this.look !== look || this.isSmall !== isSmall) this.shown = {};
    Object.assign(this, { look, isSmall });
    const changed = (name) => this.shown[name] !== (this.shown[name] = part(name) ?? "");
    if (changed("overlay")) patch(this.overlay, part("overlay"));
    if (changed("description")) this.describe(part("description"));
    const stale = ["axes", ...this.design.layers].filter(changed);
    if (!stale.length) return;
    const update = () => {
      for (const name of stale) {
        if (name === "axes") this.setAxes(JSON.parse(part(name)));
        else this.models[name].data = this.columns(name, JSON.parse(part(name)));
      }
    };
    this.plot.paint(update, { layOut: stale.includes("axes") });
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
      const worn = this.isSmall ? { ...style, width: style.width * 0.7 } : style;
      const own = layer === "points" ? { x: xs[0], y: ys[0] } : { x: xs, y: ys };
      for (const [key, column] of Object.entries(data)) {
        column.push(...(own[key] ?? own.x.map(() => worn[key])));
      }
    }
    return data;
  }

  setAxes(axes) {
    const { em, muted, rule } = this.look;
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
    this.plot.setBorders({
      min_border_left: border(axes?.y.ticks.length ? 3.7 : 0.3),
      min_border_right: border(0.9),
      min_border_top: border(0.5),
      min_border_bottom: border(0.3),
    });
  }
}
