// A page of the static site: one demo, with Python in a web worker, in the address bar.
import { addressBar } from "./history.js";
import { mount } from "./mount.js";
import { afterPaint } from "./painting.js";
import { loadScript } from "./scripts.js";
import { workerTransport } from "./worker-transport.js";

const root = document.documentElement;
const embedded = (selector) => JSON.parse(root.querySelector(selector).textContent);
const transport = workerTransport(embedded("#site"), {
  // The picture comes first.
  idle: loadScript(embedded("script.settings").bokeh).then(afterPaint),
  sparing: window.top !== window,
  missing: window.reloadIfRebuilt,
});
mount(root, { transport, history: addressBar({ slash: "/" }) });
