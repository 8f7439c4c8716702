// The page that a Panel server sends: one demo, over a Panel session, in the address bar.
import { addressBar } from "./history.js";
import { mount } from "./mount.js";
import { panelTransport } from "./panel-transport.js";

const root = document.documentElement;
const { bokeh } = JSON.parse(root.querySelector("script.settings").textContent);
mount(root, {
  transport: panelTransport(document.getElementById("channel"), { bokeh }),
  history: addressBar(),
});
