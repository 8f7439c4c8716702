// Every use that the client makes of Bokeh's and Panel's private or undocumented names.
// docs/architecture.md lists them.

function forget(view) {
  Bokeh.documents.splice(Bokeh.documents.indexOf(view.model.document), 1);
  view.remove();
}

/** Embed a serialised figure in `element`. `framed` hears where its frame is after each paint. */
export async function embedFigure(item, element, framed) {
  Bokeh.set_log_level("warn");
  const [view] = await Bokeh.embed.embed_item(item, element);
  view.repainted.connect(() => framed(view.frame.bbox));
  return {
    model: (name) => view.model.document.get_model_by_name(name),
    remove: () => forget(view),

    /** Silently, or each border would lay the whole figure out again. */
    setBorders: (borders) => view.model.setv(borders, { silent: true }),

    /** Bokeh would wait up to two frames to paint, so hold its requests back and paint at once. */
    async paint(update, { layOut }) {
      view.pause();
      update();
      await view.ready;
      if (layOut) {
        view.invalidate_layout();
        view.request_repaint();
      }
      view.unpause(true);
      view.paint();
    },
  };
}

/** Open the Panel session of a render item, in `element`. Returns a function that discards it. */
export function openSession(item, element, { opened, received, lost }) {
  const discarded = new AbortController();
  const connected = ({ detail: model }) => {
    model.on("msg:custom", (text) => discarded.signal.aborted || received(text));
    opened((text) => model.send_msg(text));
  };
  addEventListener("prml:connected", connected, { signal: discarded.signal });
  const roots = { [item.root_ids[0]]: element };
  const embedding = Bokeh.embed.embed_items({}, [{ ...item, roots }]).then(([views]) => {
    const [root] = views ?? [];
    if (root) root.model.document.on_event("connection_lost", lost);
    else lost();
    return root;
  });
  return () => {
    discarded.abort();
    embedding.then((root) => root && forget(root));
  };
}
