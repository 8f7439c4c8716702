// Write curves' names beside them where there is room. Only the browser knows how much there is.
const CELL_PX = 6;
const LONGEST = 26;
const PLACES = [0.3, 0.7, 0.45, 0.58, 0.18, 0.82, 0.36, 0.64, 0.1, 0.9, 0.24, 0.76, 0.52];
const SIDES = [[0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];

/** Which small squares of a plot have something in them. */
class Room {
  constructor(width, height) {
    this.columns = Math.ceil(width / CELL_PX);
    this.rows = Math.ceil(height / CELL_PX);
    this.taken = new Uint8Array(this.columns * this.rows);
  }

  /** Calls `visit` with each cell of a box, and stops at the first for which it is true. */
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

  take(box) {
    this.some(box, (cell) => void (cell >= 0 && (this.taken[cell] = 1)));
  }

  takeAround(x, y, radius) {
    this.take({ left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius });
  }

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

  isFree(box) {
    return !this.some(box, (cell) => cell < 0 || this.taken[cell]);
  }
}

/** How far (x, y) is from the nearest vertex of a curve. */
const distance = ({ xs, ys }, x, y) => Math.min(...xs.map((at, i) => Math.hypot(at - x, ys[i] - y)));

/**
 * `lines` and `points` are a frame's marks, `taken` the boxes of labels and handles, and `before`
 * the last result, whose places are tried first so that names do not jump about.
 * Returns a map from each name that fits to its box and style.
 */
export function placeNames({ lines, points, taken }, { width, height, span, em, styles }, before) {
  const room = new Room(width, height);
  const across = (x) => (x * width) / span;
  const down = (y) => height - (y * height) / span;
  const curves = [];
  for (const [style, [xs, ys], name] of lines) {
    const rows = xs.map((row, i) => ({ xs: row.map(across), ys: ys[i].map(down) }));
    for (const row of rows) room.takeLine(row.xs, row.ys);
    const runsAcross = rows.length === 1 && rows[0].xs.at(-1) - rows[0].xs[0] > width / 3;
    if (runsAcross) curves.push({ ...rows[0], name, style: styles[style] });
  }
  for (const [style, [[xs], [ys]]] of points) {
    xs.forEach((x, i) => room.takeAround(across(x), down(ys[i]), styles[style].size / 2));
  }
  for (const box of taken) room.take(box);

  const placed = new Map();
  const tries = PLACES.flatMap((share) => SIDES.map((side) => ({ share, side })));
  for (const curve of curves) {
    const { xs, ys, name, style } = curve;
    if (!name || name.length > LONGEST || style.opacity < 1) continue;
    const size = { width: (0.5 * name.length + 0.4) * em, height: em };
    const fits = (tried) => {
      const wanted = xs[0] + tried.share * (xs.at(-1) - xs[0]);
      const i = xs.findIndex((x) => x >= wanted);
      const y = ys[i - 1] + ((ys[i] - ys[i - 1]) * (wanted - xs[i - 1])) / (xs[i] - xs[i - 1]);
      const [right, below] = tried.side;
      const edge = [wanted + right * CELL_PX, y + below * 1.3 * CELL_PX];
      const left = edge[0] + ((right - 1) * size.width) / 2;
      const box = { ...size, left, top: edge[1] + ((below - 1) * size.height) / 2 };
      if (!room.isFree(box)) return false;
      // Nearer to another curve, it would seem to be that one's name.
      const centre = [left + size.width / 2, box.top + size.height / 2];
      const own = Math.min(distance(curve, ...centre), Math.hypot(wanted - centre[0], y - centre[1]));
      if (curves.some((other) => other !== curve && distance(other, ...centre) < 1.25 * own)) return false;
      room.take(box);
      placed.set(name, { box, tried, colour: style.colour });
      return true;
    };
    [before.get(name)?.tried, ...tries].filter(Boolean).some(fits);
  }
  return placed;
}
