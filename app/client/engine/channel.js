// The protocol, over any transport: frames put together from their differences, and slow tasks.
const QUIET_MS = 3000;
const REPLY_MS = 5000;
const PIECE_MS = 20000;

export function createChannel(page, { transport, messages }) {
  const tasks = new Map();
  const waiting = [];
  let isOpen = false;
  let parts = {};
  let heard = 0;
  let pinged = 0;
  let taskCount = 0;
  let foremost = Promise.resolve();
  let queue = Promise.resolve();

  /** Send now, or return false if there is no connection. */
  function send(message) {
    if (isOpen) transport.send(JSON.stringify(message));
    return isOpen;
  }

  /** Ask for something slow. Tasks wait for a connection, for each other, and for a `first` one. */
  function task(message, { first = false } = {}) {
    const run = async () => {
      do {
        if (!isOpen) {
          transport.need?.();
          await new Promise((resolve) => waiting.push(resolve));
        }
        if (!first) await foremost;
      } while (!isOpen);
      return new Promise((resolve, reject) => {
        tasks.set(++taskCount, { resolve, reject });
        send({ ...message, id: taskCount });
      });
    };
    if (!first) return (queue = queue.then(run, run));
    const result = foremost.then(run);
    foremost = result.catch(() => {});
    return result;
  }

  function finish({ id, error, needs, ...result }) {
    const { resolve, reject } = tasks.get(id);
    tasks.delete(id);
    if (error) reject(Object.assign(new Error(error), { needs }));
    else resolve(result);
  }

  // A dead Wi-Fi link closes nothing, so silence has to be noticed.
  function checkAlive() {
    if (!isOpen) return;
    const patience = tasks.size ? PIECE_MS : REPLY_MS;
    if (pinged && Date.now() - pinged > patience) transport.drop();
    else if (!pinged && Date.now() - heard > QUIET_MS && send({})) pinged = Date.now();
  }

  function start(listener) {
    transport.start({
      opened() {
        [isOpen, parts, heard, pinged] = [true, {}, Date.now(), 0];
        messages.status("connection", "");
        page.root.dataset.connected = "";
        for (const resume of waiting.splice(0)) resume();
        listener.opened();
      },
      received(text) {
        [heard, pinged] = [Date.now(), 0];
        const message = JSON.parse(text);
        if (message.brief) {
          listener.frame(message.key, message.brief);
        } else if (message.key) {
          parts = { ...parts, ...message.parts };
          for (const name of message.gone) delete parts[name];
          listener.frame(message.key, parts);
        } else if (tasks.has(message.id)) {
          finish(message);
        }
        if (message.class) listener.news(message.class);
      },
      prerenderedChanged: listener.prerenderedChanged,
      refused(why) {
        messages.alert(why);
        for (const resume of waiting.splice(0)) resume();
      },
      closed(status) {
        isOpen = false;
        delete page.root.dataset.connected;
        messages.status("connection", status);
        for (const { reject } of tasks.values()) {
          reject(new Error("the connection was lost", { cause: "lost" }));
        }
        tasks.clear();
        listener.closed();
      },
    });
    if (!transport.drop) return;
    const timer = setInterval(checkAlive, 1000);
    page.signal.addEventListener("abort", () => clearInterval(timer));
  }

  return { start, send, task, isOpen: () => isOpen, prepared: (request) => transport.prepared?.(request) };
}
