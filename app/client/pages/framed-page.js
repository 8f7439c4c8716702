// Starts the page inside a Panel component's iframe, as in a notebook. The component carries the
// messages, and Python keeps the link.
import { readJson } from "../engine/dom.js";
import { mount } from "../engine/mount.js";

const PATIENCE_MS = 4000;
const WAITING = "Waiting for Python. If it has been restarted, run the cell again or reload.";

// component.js has put `connect` on the iframe.
const send = /** @type {Element & {connect: ConnectBridge}} */ (window.frameElement).connect(hear);
/** @type {string} */
let link = readJson("script.link");
/** @type {TransportListener} */
let listener;
/** @type {(link: string) => void} */
let open;
/** @type {number | undefined} How many links Python has sent. */
let turn;
let watchdog = 0;

// A busy kernel and a dead one are equally silent. Either way, a new session is asked for.
function expectReply() {
  watchdog ||= setTimeout(() => {
    listener.closed(WAITING);
    send({ open: true });
  }, PATIENCE_MS);
}

/** @param {BridgeMessage} message */
function hear(message) {
  clearTimeout(watchdog);
  watchdog = 0;
  if ("text" in message) return listener.received(message.text);
  // If the count is unchanged Python has no new link, and this page's own may still be on its way there.
  const isNews = message.turn !== turn && message.link !== link;
  turn = message.turn;
  if (isNews) open((link = message.link));
  if (message.opened) listener.opened();
}

/** @type {Transport} */
const transport = {
  start(given) {
    listener = given;
    expectReply();
    send({ open: true });
  },
  send(text) {
    const { want, task } = JSON.parse(text);
    if (want || task) expectReply();
    send({ text });
  },
};

/** @param {string} next */
function keep(next) {
  link = next;
  send({ link, turn });
}

// The data come from Python, which would not learn of a file that was dropped or pasted here.
addEventListener("paste", (event) => event.stopPropagation(), { capture: true });
addEventListener("drop", (event) => {
  event.stopPropagation();
  event.preventDefault();
}, { capture: true });

/** @type {LinkHistory} */
const history = { link: () => link, push: keep, replace: keep, listen: (given) => (open = given) };
mount(document.documentElement, { transport, history });
