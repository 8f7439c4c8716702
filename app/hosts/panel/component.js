// The Panel component that carries a demo's messages. In a notebook or a layout it holds the page in
// an iframe, so that no style, key press or history entry passes in or out.
// Panel loads this file as a blob, so it can import nothing.

/** @type {Record<string, string>} */
const TYPES = { js: "text/javascript", css: "text/css", svg: "image/svg+xml", woff2: "font/woff2" };
const ADDRESS = /"(\.\/static\/extensions\/[^"]+)"/g;
const IMPORT = /^((?:import |\} from )[^"\n]*")(\.[\w./-]+\.js)";$/gm;
const PATIENCE_MS = 2000;
const WAITING = "Waiting for Python. If it has been restarted, run the cell again or reload.";

/** For each version of the client, the function that gives a file's URL. Every demo on the page shares them. */
const clients = new Map();

/**
 * Return a function that gives a blob's URL for a file's address, with a script's imports rewritten to match.
 * @param {Record<string, string>} files Each file in base 64, by its address.
 * @returns {(address: string) => string}
 */
function asBlobs(files) {
  const urls = new Map();
  return function urlOf(address) {
    if (!urls.has(address)) {
      const type = TYPES[address.slice(address.lastIndexOf(".") + 1)];
      /** @type {Uint8Array<ArrayBuffer> | string} */
      let content = Uint8Array.from(atob(files[address]), (byte) => byte.charCodeAt(0));
      if (type === TYPES.js) {
        /** @param {string} name */
        const beside = (name) => urlOf(`.${new URL(name, new URL(address, "file:///")).pathname}`);
        content = new TextDecoder().decode(content).replace(IMPORT, (_, start, name) => `${start}${beside(name)}";`);
      }
      urls.set(address, URL.createObjectURL(new Blob([content], { type: `${type};charset=utf-8` })));
    }
    return urls.get(address);
  };
}

/**
 * Make the page in the frame dark if the text around it is light, whatever the system's theme.
 * @param {HTMLElement} frame
 */
function matchTheme(frame) {
  const [red, green, blue] = getComputedStyle(frame).color.match(/[\d.]+/g)?.map(Number) ?? [];
  frame.style.colorScheme = 0.3 * red + 0.6 * green + 0.1 * blue > 128 ? "dark" : "light";
}

/** @param {{model: ComponentModel, el: HTMLElement}} component */
export function render({ model, el }) {
  const client = Math.random().toString(36).slice(2);
  const send = (/** @type {object} */ message) => model.send_msg({ client, ...message });
  /** @type {((message: BridgeMessage | BridgePage) => void) | undefined} */
  let hear;
  /** @type {ConnectBridge<BridgeMessage | BridgePage>} */
  const connect = (listener) => {
    hear = listener;
    return send;
  };
  model.on("msg:custom", (message) => message.client === client && hear?.(message));
  model.on("remove", () => send({ close: true }));
  if (model.framed) showInFrame(model, el, connect);
  else document.querySelector(".extras")?.dispatchEvent(new CustomEvent("prml-component", { detail: connect }));
}

/**
 * @param {ComponentModel} model
 * @param {HTMLElement} el
 * @param {ConnectBridge<BridgeMessage | BridgePage>} connect
 */
function showInFrame(model, el, connect) {
  const frame = Object.assign(document.createElement("iframe"), { title: model.title });
  frame.style.cssText = "display: block; width: 100%; height: 100%; border: 0";
  const send = connect((message) => "page" in message && show(message));
  let askTimer = 0;

  // framed-page.js calls this each time it loads, as it does again whenever the frame is moved.
  /** @type {HTMLElement & {connect?: ConnectBridge}} */ (frame).connect = (listener) => {
    document.getElementById(model.placeholder)?.style.setProperty("visibility", "hidden");
    matchTheme(frame);
    return connect((message) => "page" in message || listener(message));
  };

  /**
   * Ask until Python answers, as a reloaded notebook draws its outputs before it can reach its kernel.
   * @param {number} wait
   */
  function askForPage(wait) {
    send({ versions: [...clients.keys()] });
    askTimer = setTimeout(() => {
      if (!model.placeholder) el.textContent = WAITING;
      askForPage(2 * wait);
    }, wait);
  }

  /** @param {BridgePage} message */
  function show({ page, version, files }) {
    if (frame.srcdoc) return;
    clearTimeout(askTimer);
    if (!clients.has(version)) clients.set(version, asBlobs(files));
    // A person's text is escaped, so it cannot hold the quote that would make it an address.
    frame.srcdoc = page.replace(ADDRESS, (_, address) => `"${clients.get(version)(address)}"`);
    el.replaceChildren(frame);
  }

  const themes = new MutationObserver(() => matchTheme(frame));
  for (const each of [document.documentElement, document.body]) themes.observe(each, { attributes: true });
  model.on("remove", () => {
    themes.disconnect();
    clearTimeout(askTimer);
  });
  askForPage(PATIENCE_MS);
}
