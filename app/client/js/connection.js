// The Panel session: opening it, noticing that it has gone, and opening another.
import { bokehLoaded, embedSpares } from "./figures.js";
import { status } from "./messages.js";
import { embedded, load, settings } from "./settings.js";

const QUIET_MS = 3000;
const REPLY_MS = 5000;
const PIECE_MS = 20000;
const OPEN_MS = 15000;

const errands = new Map();
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let model = null;
let lose = () => {};
let heard = 0;
let pinged = 0;
let errandCount = 0;
let queue = Promise.resolve();
const waiting = [];

export const listeners = { open() {}, frame() {} };

/** Send now, or return false if there is no connection. */
export function send(message) {
  model?.send_msg(JSON.stringify(message));
  return model !== null;
}

/** Ask for something slow. Errands wait for a connection, and for each other. */
export function errand(message) {
  const run = async () => {
    if (!model) await new Promise((resolve) => waiting.push(resolve));
    return new Promise((resolve, reject) => {
      errands.set(++errandCount, { resolve, reject });
      send({ ...message, id: errandCount });
    });
  };
  return (queue = queue.then(run, run));
}

function listen(current) {
  let parts = {};
  current.on("msg:custom", (text) => {
    if (current !== model) return;
    [heard, pinged] = [Date.now(), 0];
    const message = JSON.parse(text);
    if (message.key) {
      parts = { ...parts, ...message.parts };
      for (const name of message.gone) delete parts[name];
      listeners.frame(message.key, parts);
    } else if (errands.has(message.id)) {
      const { resolve, reject } = errands.get(message.id);
      errands.delete(message.id);
      if (message.error) reject(new Error(message.error));
      else resolve(message);
    }
  });
}

async function freshSession() {
  const options = { cache: "no-store", signal: AbortSignal.timeout(REPLY_MS) };
  const response = await fetch(location.pathname, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const session = embedded("session", page);
  if (session.version !== settings.version) location.reload();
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

/** Open a session, and return once it is lost. */
async function live({ item }) {
  const lost = new Promise((resolve) => (lose = resolve));
  const giveUp = setTimeout(lose, OPEN_MS);
  const target = document.createElement("div");
  document.getElementById("channel").replaceChildren(target);
  const opened = ({ detail }) => {
    clearTimeout(giveUp);
    [model, heard, pinged] = [detail, Date.now(), 0];
    listen(model);
    status("connection", "");
    document.documentElement.dataset.connected = "";
    for (const resume of waiting.splice(0)) resume();
    listeners.open();
    embedSpares();
  };
  addEventListener("prml:connected", opened);
  const loseThis = lose;
  const roots = { [item.root_ids[0]]: target };
  const embedding = Bokeh.embed.embed_items({}, [{ ...item, roots }]).then(([views]) => {
    const [root] = views ?? [];
    if (!root) return loseThis();
    root.model.document.on_event("connection_lost", () => loseThis());
    return root;
  });
  await lost;
  clearTimeout(giveUp);
  removeEventListener("prml:connected", opened);
  embedding.then((root) => {
    if (!root) return;
    Bokeh.documents.splice(Bokeh.documents.indexOf(root.model.document), 1);
    root.remove();
  });
}

export async function connect() {
  let session = embedded("session");
  try {
    await bokehLoaded;
    // The picture comes first: Panel's own scripts can wait for it.
    await pause(0);
    await load(...settings.panel);
  } catch {
    status("connection", "Reconnecting…");
    await anyFreshSession();
    return location.reload();
  }
  for (;;) {
    await live(session);
    model = null;
    delete document.documentElement.dataset.connected;
    status("connection", "Reconnecting… Your changes are kept.");
    for (const { reject } of errands.values()) {
      reject(new Error("the connection was lost", { cause: "lost" }));
    }
    errands.clear();
    session = await anyFreshSession();
  }
}

// Bokeh has no heartbeat, and a dead Wi-Fi link closes nothing.
setInterval(() => {
  if (!model) return;
  const patience = errands.size ? PIECE_MS : REPLY_MS;
  if (pinged && Date.now() - pinged > patience) lose();
  else if (!pinged && Date.now() - heard > QUIET_MS && send({})) pinged = Date.now();
}, 1000);
