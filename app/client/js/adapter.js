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

const PARTS_OF_A_MESSAGE = 3;
const REQUEST_FOR_A_SESSION = [
  { msgid: "1", msgtype: "PATCH-DOC" },
  {},
  { events: [{ kind: "MessageSent", msg_type: "prml", msg_data: "" }] },
];

/**
 * Open a Bokeh server's websocket. Once Bokeh has greeted it and acknowledged our one request, it
 * carries a session's text bare, so the page needs none of Panel's scripts.
 */
export function openSocket(url, token, { opened, received, lost }) {
  const socket = new WebSocket(url, ["bokeh", token]);
  let parts = 0;
  socket.onclose = lost;
  socket.onmessage = () => {
    parts++;
    if (parts === PARTS_OF_A_MESSAGE) {
      for (const part of REQUEST_FOR_A_SESSION) socket.send(JSON.stringify(part));
    } else if (parts === 2 * PARTS_OF_A_MESSAGE) {
      socket.onmessage = ({ data }) => received(data);
      opened();
    }
  };
  return {
    send: (text) => socket.send(text),
    discard() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
