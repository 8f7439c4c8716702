// Connects to Python through a Panel session, as plain `panel serve` needs. The session also draws
// whatever the app's script has added, and Python's `DemoApp` may send the page to another link.
import { embedSession } from "../engine/bokeh-adapter.js";

/**
 * Return the `connect` for `reconnecting`, and a history that also tells Python of each link.
 * @param {Required<LinkHistory>} addressBar
 */
export function panelConnection(addressBar) {
  const extras = /** @type {Element} */ (document.querySelector(".extras"));
  /** @type {((link: string) => void)[]} The one tells Python of a link, and the other shows one from Python. */
  let [tellLink, openLink] = [() => {}, () => {}];
  let isFirst = true;

  /** @type {Connect} */
  function connect(server, { opened, received, lost }) {
    const ended = new AbortController();
    /** @type {(message: object) => void} */
    let send;
    let turn = 0;

    /** @param {BridgeMessage} message */
    function hear(message) {
      if (ended.signal.aborted) return;
      if ("text" in message) return received(message.text);
      turn = message.turn;
      // After an outage the script has started afresh, so the page keeps its own link.
      const follows = message.link && (isFirst || !message.opened);
      if (follows) openLink(message.link);
      if (!message.opened) return;
      isFirst = false;
      tellLink = (link) => send({ link, turn });
      if (!follows) tellLink(addressBar.link());
      opened();
    }

    /** @param {Event} event component.js sends this once Panel has drawn the component. */
    function start(event) {
      send = /** @type {CustomEvent<ConnectBridge>} */ (event).detail(hear);
      send({ open: true });
    }

    extras.addEventListener("prml-component", start, { signal: ended.signal });
    const session = embedSession(server, extras, lost);
    return {
      send: (text) => send({ text }),
      discard() {
        tellLink = () => {};
        ended.abort();
        session.remove();
      },
    };
  }

  /** @type {(write: (link: string) => void) => (link: string) => void} */
  const telling = (write) => (link) => {
    tellLink(link);
    write(link);
  };

  /** @type {LinkHistory} */
  const history = {
    ...addressBar,
    push: telling(addressBar.push),
    replace: telling(addressBar.replace),
    listen(open, signal) {
      openLink = open;
      addressBar.listen(telling(open), signal);
    },
  };
  return { connect, history };
}
