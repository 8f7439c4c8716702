// Finds places to write curves' names beside them. Only the browser knows how much room there is.
const CELL_PX = 6;
const LONGEST_NAME = 26;
/** The shares of the way along a curve, and the sides of it, in the order in which they are tried. */
const SHARES = [0.3, 0.7, 0.45, 0.58, 0.18, 0.82, 0.36, 0.64, 0.1, 0.9, 0.24, 0.76, 0.52];
const SIDES = [[0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];
const PLACES = SHARES.flatMap((share) => SIDES.map((side) => ({ share, side })));

/** Records which small squares of a plot have something in them. */
class Grid {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.columns = Math.ceil(width / CELL_PX);
    this.rows = Math.ceil(height / CELL_PX);
    this.taken = new Uint8Array(this.columns * this.rows);
  }

  /**
   * Call `visit` with each cell of a box until it returns true. A cell outside the plot is -1.
   * @param {Box} box
   * @param {(cell: number) => unknown} visit
   */
  some({ left, top, width, height }, visit) {
    const [first, last] = [left, left + width].map((x) => Math.floor(x / CELL_PX));
    for (let row = Math.floor(top / CELL_PX); row * CELL_PX <= top + height; row++) {
      for (let column = first; column <= last; column++) {
        const inside = row >= 0 && row < this.rows && column >= 0 && column < this.columns;
        if (visit(inside ? row * this.columns + column : -1)) return true;
      }
    }
    return false;
  }

  /** @param {Box} box */
  take(box) {
    this.some(box, (cell) => void (cell >= 0 && (this.taken[cell] = 1)));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   */
  takeAround(x, y, radius) {
    this.take({ left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius });
  }

  /**
   * @param {number[]} xs
   * @param {number[]} ys
   */
  takeLine(xs, ys) {
    for (let i = 1; i < xs.length; i++) {
      const [dx, dy] = [xs[i] - xs[i - 1], ys[i] - ys[i - 1]];
      const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / CELL_PX) || 1;
      for (let step = 0; step <= steps; step++) {
        const column = Math.floor((xs[i - 1] + (dx * step) / steps) / CELL_PX);
        const row = Math.floor((ys[i - 1] + (dy * step) / steps) / CELL_PX);
        if (column >= 0 && column < this.columns) this.taken[row * this.columns + column] = 1;
      }
    }
  }

  /** @param {Box} box */
  isFree(box) {
    return !this.some(box, (cell) => cell < 0 || this.taken[cell]);
  }
}

const extent = (/** @type {number[]} */ xs) => xs[xs.length - 1] - xs[0];

/**
 * How far a point is from the nearest vertex of a curve.
 * @type {(curve: {xs: number[], ys: number[]}, point: Point) => number}
 */
const distance = ({ xs, ys }, [x, y]) => Math.min(...xs.map((at, i) => Math.hypot(at - x, ys[i] - y)));

/**
 * Return a box and a colour for each name that fits.
 * @param {{lines: Mark[], points: Mark[], taken: Box[]}} marks `taken` has the boxes of labels and handles.
 * @param {Size & Look & {span: number}} plot
 * @param {PlacedNames} before The last result. Its places are tried first, so that names do not jump about.
 */
export function placeNames({ lines, points, taken }, { width, height, span, em, styles }, before) {
  const grid = new Grid(width, height);
  const across = (/** @type {number} */ x) => (x * width) / span;
  const down = (/** @type {number} */ y) => height - (y * height) / span;
  /** @type {{xs: number[], ys: number[], name?: string, style: MarkStyle}[]} */
  const curves = [];
  for (const [style, [xs, ys], name] of lines) {
    const rows = xs.map((row, i) => ({ xs: row.map(across), ys: ys[i].map(down) }));
    for (const row of rows) grid.takeLine(row.xs, row.ys);
    const runsAcross = rows.length === 1 && extent(rows[0].xs) > width / 3;
    if (runsAcross) curves.push({ ...rows[0], name, style: styles[style] });
  }
  for (const [style, [[xs], [ys]]] of points) {
    xs.forEach((x, i) => grid.takeAround(across(x), down(ys[i]), styles[style].size / 2));
  }
  for (const box of taken) grid.take(box);

  /** @type {PlacedNames} */
  const placed = new Map();
  for (const curve of curves) {
    const { xs, ys, name, style } = curve;
    if (!name || name.length > LONGEST_NAME || style.opacity < 1) continue;
    const size = { width: (0.5 * name.length + 0.4) * em, height: em };
    const fits = (/** @type {NamePlace} */ place) => {
      const wanted = xs[0] + place.share * extent(xs);
      const i = xs.findIndex((x) => x >= wanted);
      const y = ys[i - 1] + ((ys[i] - ys[i - 1]) * (wanted - xs[i - 1])) / (xs[i] - xs[i - 1]);
      const [right, below] = place.side;
      const edge = [wanted + right * CELL_PX, y + below * 1.3 * CELL_PX];
      const left = edge[0] + ((right - 1) * size.width) / 2;
      const box = { ...size, left, top: edge[1] + ((below - 1) * size.height) / 2 };
      if (!grid.isFree(box)) return false;
      // Nearer to another curve, it would seem to be that one's name.
      const centre = [left + size.width / 2, box.top + size.height / 2];
      const own = Math.min(distance(curve, centre), Math.hypot(wanted - centre[0], y - centre[1]));
      if (curves.some((other) => other !== curve && distance(other, centre) < 1.25 * own)) return false;
      grid.take(box);
      placed.set(name, { box, place, colour: style.colour });
      return true;
    };
    [before.get(name)?.place, ...PLACES].some((place) => place && fits(place));
  }
  return placed;
}
