// Run by the build, under Node: start the browser's Python from plain sources, and let it rehearse.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
import { startingFrom } from "./archive.js";

const { process } = globalThis;
const env = JSON.parse(readFileSync("env.json", "utf8"));
const sources = new Uint8Array(readFileSync("sources.bin"));
try {
  const python = await loadPyodide({ ...startingFrom([sources], env), stdLibURL: "empty.zip" });
  const result = await python.pyimport("app.hosts.site.browser.trial_run").rehearse();
  writeFileSync("rehearsed.bin", result.toJs());
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
// The session's timers would keep Node running.
process.exit(0);
