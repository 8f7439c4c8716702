// The frames that the build made, a file for each preset. This only looks links and changes up.
const LISTED_INTEGER = /([[,])(-?\d+)(?=[,\]])/g;

/** Undo the build's packing of plot data. */
function summed(text) {
  if (!text.startsWith("[[")) return text;
  let last = 0;
  return text.replace(LISTED_INTEGER, (_, before, step) => before + (last += Number(step)));
}

function frameOf({ texts }, chosen) {
  const parts = Object.keys(texts).map((name, i) => [name, texts[name][chosen[i]]]);
  const present = parts.filter(([, text]) => text !== null);
  return Object.fromEntries(present.map(([name, text]) => [name, summed(text)]));
}

/** The link that `change` leads to. */
function after({ moves, sliders }, link, change) {
  for (const { start, stops, change: verb } of sliders) {
    const onIt = link === start || stops.some(([, stop]) => stop === link);
    if (onIt && verb.every((word, i) => word === change[i])) {
      return stops.find(([position]) => position === Number(change.at(-1)))?.[1];
    }
  }
  return moves[JSON.stringify(change)]?.[link];
}

/**
 * `presets` gives, for each way that a link may begin, its `link` as Python writes it and its
 * `file`. `load` fetches one, and `loaded` is called once a look-up is worth repeating.
 */
export function createFrameFinder(presets, { load, loaded }) {
  const files = new Map();

  /** Returns the link's usual spelling, and its preset's frames or a promise of them. */
  function locate(link) {
    const [start] = link.split("&");
    const preset = presets[start];
    if (!preset) return [link, null];
    if (!files.has(preset.file)) {
      const keep = (table) => {
        files.set(preset.file, table);
        loaded();
      };
      files.set(preset.file, load(preset.file).then(keep, () => keep(null)));
    }
    return [preset.link + link.slice(start.length), files.get(preset.file)];
  }

  /**
   * A request's frame, a promise while its file is on the way, or nothing if Python must make it.
   * With `skipping`, changes that only Python can make are passed over.
   */
  return function find({ link: first, changes }, { skipping }) {
    let [link, table] = locate(first);
    for (const change of changes) {
      if (!table?.frames) return table;
      const next = after(table, link, change);
      if (next) [link, table] = locate(next);
      else if (!skipping) return null;
    }
    if (!table?.frames) return table;
    return table.frames[link] && frameOf(table, table.frames[link]);
  };
}
