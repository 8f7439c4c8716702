// The page that a Panel server sends: one demo, whose link is in the address bar.
import { addressBar } from "./history.js";
import { mount } from "./mount.js";
import { panelConnection } from "./panel-connection.js";
import { reconnecting, serverIn } from "./reconnecting.js";
import { connectBySocket } from "./socket-connection.js";

const bar = addressBar();
const { connect, history } = serverIn(document).roots ? panelConnection(bar) : { connect: connectBySocket, history: bar };
mount(document.documentElement, { transport: reconnecting(connect), history });
