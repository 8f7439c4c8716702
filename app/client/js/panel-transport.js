// A transport over a Panel session: opening it, noticing that it has gone, and opening another.
import { openSession } from "./adapter.js";
import { loadScripts } from "./scripts.js";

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

/** `holder` is a hidden element for the session's component; `bokeh`, the address of its script. */
export function panelTransport(holder, { bokeh }) {
  let send = null;
  let drop = () => {};

  /** Open a session, and return once it is lost. */
  async function live({ item }, { opened, received }) {
    const lost = new Promise((resolve) => (drop = resolve));
    const giveUp = setTimeout(drop, OPEN_MS);
    holder.replaceChildren(document.createElement("div"));
    const discard = openSession(item, holder.firstChild, {
      opened(sender) {
        clearTimeout(giveUp);
        send = sender;
        opened();
      },
      received,
      lost: drop,
    });
    await lost;
    clearTimeout(giveUp);
    discard();
  }

  async function start(listener) {
    let session = sessionIn(document);
    try {
      await loadScripts(bokeh);
      // The picture comes first: Panel's own scripts can wait for it.
      await document.fonts.ready;
      await pause(0);
      await loadScripts(...session.scripts);
    } catch {
      listener.closed("Reconnecting…");
      await anyFreshSession();
      return location.reload();
    }
    for (;;) {
      await live(session, listener);
      listener.closed("Reconnecting… Your changes are kept.");
      session = await anyFreshSession();
    }
  }

  return { start, send: (text) => send(text), drop: () => drop() };
}
