// A transport to a server, which notices that its connection is lost and opens another.
const FETCH_MS = 5000;
const OPEN_MS = 15000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** What the server wrote into a page about itself: its `version`, the `app`, and Panel's `roots`. */
export const serverIn = (page) => JSON.parse(page.getElementById("server").textContent);

/** Fetch the page again, for a new Panel session. Reload if this page's scripts no longer fit. */
async function askServer() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), FETCH_MS);
  const before = serverIn(document);
  const response = await fetch(before.app, { cache: "no-store", signal: giveUp.signal });
  const server = serverIn(new DOMParser().parseFromString(await response.text(), "text/html"));
  if (server.version !== before.version || (server.roots && !window.Bokeh?.Panel)) location.reload();
  else if (before.roots && !server.roots) location.reload();
  return server;
}

/** Attempts overlap, since after a drop each of the browser's idle sockets swallows one. */
async function waitForServer() {
  let server = null;
  while (!server) {
    // At random, so that a whole room does not return in the same instant.
    await pause(200 + Math.random() * 600);
    await Promise.race([askServer().then((fresh) => (server = fresh), () => {}), pause(700)]);
  }
  return server;
}

/** `connect(server, {opened, received, lost})` opens one connection, with `send` and `discard`. */
export function reconnecting(connect) {
  let connection = null;
  let drop = () => {};

  /** Open a connection, and return once it is lost. */
  async function live(server, { opened, received }) {
    const lost = new Promise((resolve) => (drop = resolve));
    const giveUp = setTimeout(drop, OPEN_MS);
    const ready = () => {
      clearTimeout(giveUp);
      opened();
    };
    connection = connect(server, { opened: ready, received, lost: drop });
    await lost;
    clearTimeout(giveUp);
    connection.discard();
  }

  // A link can name a Panel session, whose messages everyone with that link would then hear.
  const namesSession = new URLSearchParams(location.search).has("bokeh-session-id");

  async function start(listener) {
    for (let server = namesSession ? await waitForServer() : serverIn(document); ; server = await waitForServer()) {
      await live(server, listener);
      listener.closed("Reconnecting… Your changes are kept.");
    }
  }

  return { start, holdsClasses: true, send: (text) => connection.send(text), drop: () => drop() };
}
