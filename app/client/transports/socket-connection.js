// Connects to Python over the websocket of `prml-demos serve`, which needs none of Panel's scripts.

/** @type {Connect} */
export function connectBySocket(_server, { opened, received, lost }) {
  const socket = new WebSocket(new URL("socket", document.baseURI).href.replace(/^http/, "ws"));
  socket.onopen = opened;
  socket.onmessage = ({ data }) => received(data);
  socket.onclose = lost;
  return {
    send: (text) => socket.send(text),
    discard() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
