// A transport over a Panel session's websocket: opening it, noticing its loss, opening another.
import { openSocket } from "./adapter.js";

const FETCH_MS = 5000;
const OPEN_MS = 15000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const sessionIn = (page) => JSON.parse(page.getElementById("session").textContent);

async function freshSession() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), FETCH_MS);
  const response = await fetch(location.pathname, { cache: "no-store", signal: giveUp.signal });
  const session = sessionIn(new DOMParser().parseFromString(await response.text(), "text/html"));
  if (session.version !== sessionIn(document).version) location.reload();
  return session;
}

/** Attempts overlap, since after a drop each of the browser's idle sockets swallows one. */
async function anyFreshSession() {
  let session = null;
  while (!session) {
    // At random, so that a whole room does not return in the same instant.
    await pause(200 + Math.random() * 600);
    await Promise.race([freshSession().then((fresh) => (session = fresh), () => {}), pause(700)]);
  }
  return session;
}

export function panelTransport() {
  let socket = null;
  let drop = () => {};

  /** Open a session, and return once it is lost. */
  async function live({ app, token }, { opened, received }) {
    const lost = new Promise((resolve) => (drop = resolve));
    const giveUp = setTimeout(drop, OPEN_MS);
    const url = new URL(`${app}/ws`, document.baseURI).href.replace(/^http/, "ws");
    const ready = () => {
      clearTimeout(giveUp);
      opened();
    };
    socket = openSocket(url, token, { opened: ready, received, lost: drop });
    await lost;
    clearTimeout(giveUp);
    socket.discard();
  }

  async function start(listener) {
    for (let session = sessionIn(document); ; session = await anyFreshSession()) {
      await live(session, listener);
      listener.closed("Reconnecting… Your changes are kept.");
    }
  }

  return { start, holdsClasses: true, send: (text) => socket.send(text), drop: () => drop() };
}
