// The page that a Panel server sends: one demo, over a Panel session, in the address bar.
import { addressBar } from "./history.js";
import { mount } from "./mount.js";
import { panelTransport } from "./panel-transport.js";

mount(document.documentElement, { transport: panelTransport(), history: addressBar() });
