// Starts a page of the static site: one demo, with its link in the address bar and Python in a worker.
import { addressBar } from "../engine/history.js";
import { mount } from "../engine/mount.js";
import { installServiceWorker } from "../transports/offline.js";
import { afterPaint } from "../engine/waiting.js";
import { loadScript } from "../engine/load-script.js";
import { workerTransport } from "../transports/worker-transport.js";

const root = document.documentElement;
const embedded = (/** @type {string} */ selector) => JSON.parse(root.querySelector(selector)?.textContent ?? "");
const site = embedded("#site");
site.python.maxTouchPoints = navigator.maxTouchPoints;
// The picture comes first.
const idle = loadScript(embedded("script.settings").bokeh).then(afterPaint);
const transport = workerTransport(site, {
  idle,
  sparing: window.top !== window,
  missing: /** @type {Window & {reloadIfRebuilt?: () => void}} */ (window).reloadIfRebuilt,
});
mount(root, { transport, history: addressBar({ slash: "/" }) });
// Bokeh is still drawing at that point, and installing the worker would hold it up.
idle.then(() => setTimeout(installServiceWorker, 1000));
