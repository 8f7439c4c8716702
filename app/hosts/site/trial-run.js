// The build runs this under Node, beside a copy of Pyodide and archive.js. It starts the browser's
// Python from plain sources, and saves the result of browser/trial_run.py.
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { loadPyodide } from "./pyodide.mjs";
import { pyodideOptions } from "./archive.js";

const env = JSON.parse(readFileSync("env.json", "utf8"));
const sources = new Uint8Array(readFileSync("sources.bin"));
try {
  const python = await loadPyodide({ ...pyodideOptions([sources], env), stdLibURL: "empty.zip" });
  const result = await python.pyimport("app.hosts.site.browser.trial_run").run();
  writeFileSync("result.bin", result.toJs());
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
// The session's timers would keep Node running.
process.exit(0);
