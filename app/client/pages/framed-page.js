// The page in a Panel component's iframe. Its component carries the messages, and Python keeps the link.
import { mount } from "../engine/mount.js";

const PATIENCE_MS = 4000;
const WAITING = "Waiting for Python. If it has been restarted, run the cell again or reload.";

const root = document.documentElement;
const send = window.frameElement.connect(hear);
let link = JSON.parse(document.querySelector("script.link").textContent);
let listener, open;
let turn = null;
let watchdog = 0;

// A busy kernel and a dead one are equally silent. Either way, a new session is asked for.
function expectReply() {
  watchdog ||= setTimeout(() => {
    listener.closed(WAITING);
    send({ open: true });
  }, PATIENCE_MS);
}

function hear(message) {
  clearTimeout(watchdog);
  watchdog = 0;
  if (message.text) return listener.received(message.text);
  // In the same turn Python has nothing new, and this page's own link may still be on its way there.
  const isNews = message.turn !== turn && message.link !== link;
  turn = message.turn;
  if (isNews) open((link = message.link));
  if (message.opened) listener.opened();
}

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

const history = { link: () => link, push: keep, replace: keep, listen: (given) => (open = given) };
mount(root, { transport, history });
