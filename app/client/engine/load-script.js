// Loads a script that is not a module, once only, however many demos on the page ask for it.
import { create } from "./dom.js";
import { pause } from "./waiting.js";

const RETRY_MS = 1000;

/**
 * Wait until the script has run. It is tried until it arrives, as the Wi-Fi may drop while a page loads.
 * @param {string} url
 * @returns {Promise<unknown>}
 */
export async function loadScript(url) {
  const src = new URL(url, document.baseURI).href;
  /** @type {(HTMLScriptElement & {loaded?: Promise<unknown>}) | undefined} */
  let script = [...document.scripts].find((each) => each.src === src);
  if (script) return script.loaded;
  script = document.head.appendChild(create("script", { src }));
  script.loaded = new Promise((onload, onerror) => Object.assign(script, { onload, onerror })).catch(async () => {
    await pause(RETRY_MS);
    script.remove();
    return loadScript(src);
  });
  return script.loaded;
}
