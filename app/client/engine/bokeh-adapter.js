// Holds every use that the client makes of Bokeh's and Panel's private or undocumented names.
// docs/architecture.md lists them.
import { create } from "./dom.js";

/**
 * Embed a serialised figure in `element`.
 * @param {object} item
 * @param {HTMLElement} element
 * @param {(size: Size) => void} painted Is given the size of the data area after each paint.
 */
export async function embedFigure(item, element, painted) {
  Bokeh.set_log_level("warn");
  const [view] = await Bokeh.embed.embed_item(item, element);
  view.repainted.connect(() => painted(view.frame.bbox));
  return {
    remove() {
      Bokeh.documents.splice(Bokeh.documents.indexOf(view.model.document), 1);
      view.remove();
    },

    /** Return a new canvas with what has been painted. */
    copy: () => view.export("png").canvas,

    /**
     * Change the data and paint at once. Left to itself, Bokeh would wait up to two screen frames.
     * @param {string[]} layers The names of the data sources to change.
     * @param {(layer: string, names: string[]) => Columns} columns Gives the new data of one.
     */
    async paint(layers, columns) {
      view.pause();
      for (const layer of layers) {
        const source = view.model.document.get_model_by_name(layer);
        source.data = columns(layer, Object.keys(source.data));
      }
      await view.ready;
      view.invalidate_dataranges = false; // its ranges are fixed
      view.unpause(true);
      view.paint();
    },
  };
}

/**
 * Draw the `roots` of a Panel session in `holder`, as Bokeh's own start-up script would.
 * @param {ServerInfo} server
 * @param {Element} holder
 * @param {() => void} lost
 */
export function embedSession({ app, roots }, holder, lost) {
  const places = Object.values(roots?.roots ?? {}).map((id) => create("div", { id }));
  holder.replaceChildren(...places);
  const embedding = (async () => {
    const [views] = await Bokeh.embed.embed_items({}, [roots], new URL(app, document.baseURI).pathname);
    views.roots[0].model.document.on_event("connection_lost", lost);
    return views;
  })();
  embedding.catch(lost);
  return { remove: () => embedding.then((views) => views.clear(), () => {}) };
}
