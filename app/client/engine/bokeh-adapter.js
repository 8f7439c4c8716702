// Every use that the client makes of Bokeh's and Panel's private or undocumented names.
// docs/architecture.md lists them.

/** Embed a serialised figure in `element`. `painted` hears its size after each paint. */
export async function embedFigure(item, element, painted) {
  Bokeh.set_log_level("warn");
  const [view] = await Bokeh.embed.embed_item(item, element);
  view.repainted.connect(() => painted(view.frame.bbox));
  return {
    model: (name) => view.model.document.get_model_by_name(name),

    remove() {
      Bokeh.documents.splice(Bokeh.documents.indexOf(view.model.document), 1);
      view.remove();
    },

    /** Bokeh would wait up to two frames to paint, so hold its requests back and paint at once. */
    async paint(update) {
      view.pause();
      update();
      await view.ready;
      view.invalidate_dataranges = false; // its ranges are fixed
      view.unpause(true);
      view.paint();
    },
  };
}

/** Draw the `roots` of a Panel session in `holder`, as Bokeh's own start-up script would. */
export function embedSession({ app, roots }, holder, lost) {
  const places = Object.values(roots.roots).map((id) => Object.assign(document.createElement("div"), { id }));
  holder.replaceChildren(...places);
  const embedding = (async () => {
    const [views] = await Bokeh.embed.embed_items({}, [roots], new URL(app, document.baseURI).pathname);
    views.roots[0].model.document.on_event("connection_lost", lost);
    return views;
  })();
  embedding.catch(lost);
  return { remove: () => embedding.then((views) => views.clear(), () => {}) };
}
