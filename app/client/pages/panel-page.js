// Starts the page that a Panel server sends: one demo, whose link is in the address bar.
import { addressBar } from "../engine/history.js";
import { mount } from "../engine/mount.js";
import { panelConnection } from "../transports/panel-connection.js";
import { reconnecting, serverIn } from "../transports/reconnecting.js";
import { connectBySocket } from "../transports/socket-connection.js";

const bar = addressBar();
const hasSession = serverIn(document).roots;
const { connect, history } = hasSession ? panelConnection(bar) : { connect: connectBySocket, history: bar };
mount(document.documentElement, { transport: reconnecting(connect), history });
