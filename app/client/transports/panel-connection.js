// A connection through a Panel session. The session also draws whatever the app's script has added,
// and Python's `DemoApp` may send the page to another link.
import { embedSession } from "../engine/bokeh-adapter.js";

/** Returns the `connect` for `reconnecting`, and the address bar as a history that Python shares. */
export function panelConnection(addressBar) {
  const extras = document.querySelector(".extras");
  let [tellLink, openLink] = [() => {}, () => {}];
  let isFirst = true;

  function connect(server, { opened, received, lost }) {
    const ended = new AbortController();
    let [send, turn] = [null, null];

    function hear(message) {
      if (ended.signal.aborted) return;
      if (message.text) return received(message.text);
      turn = message.turn;
      // After an outage the page knows better than a script that has started afresh.
      const follows = message.link && (isFirst || !message.opened);
      if (follows) openLink(message.link);
      if (!message.opened) return;
      isFirst = false;
      tellLink = (link) => send({ link, turn });
      if (!follows) tellLink(addressBar.link());
      opened();
    }

    function start({ detail: connectComponent }) {
      send = connectComponent(hear);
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

  const telling = (write) => (link) => {
    tellLink(link);
    write(link);
  };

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
