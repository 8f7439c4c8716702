// The site's web worker: it downloads Python, starts it, and carries the session's messages.
import { pyodideOptions } from "./archive.js";
import { storeForOffline } from "./offline.js";

/**
 * Tell the page that a download failed, so that trying again may help, and wait to be terminated.
 * @param {unknown} error
 * @returns {Promise<never>}
 */
function offline(error) {
  postMessage({ failed: String(error), offline: true });
  return new Promise(() => {});
}

/**
 * Download and decompress a file. The site gzips its large files itself, as many hosts would not.
 * @param {string} root
 * @param {string} address
 * @param {string} type The content type to give the result.
 * @param {(bytes: number) => void} arrived Is told the size of each piece as it comes.
 */
async function download(root, address, type, arrived) {
  const response = await fetch(root + address).catch(offline);
  if (!response.ok || !response.body) return offline(`${address} gave ${response.status}`);
  storeForOffline(root, address, response);
  const reader = response.body.getReader();
  const counted = new ReadableStream({
    async pull(next) {
      const { done, value } = await reader.read().catch(offline);
      if (done) return next.close();
      arrived(value.length);
      next.enqueue(value);
    },
  });
  const content = counted.pipeThrough(new DecompressionStream("gzip"));
  return new Response(content, { headers: { "Content-Type": type } });
}

/**
 * Download a file and block until it has come, as Python's `import` cannot wait for a promise.
 * @param {string} root
 * @param {string} address
 * @returns {ArrayBuffer | undefined}
 */
function downloadNow(root, address) {
  const request = new XMLHttpRequest();
  request.open("GET", root + address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  if (request.status !== 200) return undefined;
  const headers = { "Content-Type": request.getResponseHeader("Content-Type") ?? "" };
  storeForOffline(root, address, new Response(request.response, { headers }));
  return request.response;
}

/**
 * Start Python, and return the function that takes the page's messages.
 * @param {{root: string, python: SitePython}} site `root` is the address of the site's folder.
 * @returns {Promise<(text: string) => void>}
 */
async function start({ root, python }) {
  // Pyodide avoids a crash on iPads, which it tells from Macs by this. A worker does not have it.
  Object.assign(navigator, { maxTouchPoints: python.maxTouchPoints });
  let bytes = 0;
  const get = (/** @type {string} */ address, type = "") =>
    download(root, address, type, (more) => postMessage({ share: (bytes += more) / python.bytes }));
  const archives = python.archives.map(async (address) => new Uint8Array(await (await get(address)).arrayBuffer()));
  const [wasm, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    get(python.wasm, "application/wasm").then((response) => response.blob()),
    ...python.scripts.map(async (address) => {
      const response = await get(address, "text/javascript");
      return import(URL.createObjectURL(await response.blob()));
    }),
  ]);
  const loading = loadPyodide({
    ...pyodideOptions(archives, python.env),
    createPyodideModule,
    // Pyodide adds its WebAssembly's file name to this, which after a # changes nothing.
    indexURL: `${URL.createObjectURL(wasm)}#`,
    stdLibURL: "data:,",
    lockFileContents: python.lock,
  });
  // Pyodide would only log that this browser cannot compile it, and then wait for ever.
  const [pyodide] = await Promise.all([loading, wasm.arrayBuffer().then(WebAssembly.compile), ...archives]);
  const send = (/** @type {string} */ text) => postMessage({ text });
  const fetchNow = (/** @type {string} */ address) => downloadNow(root, address);
  return pyodide.pyimport("app.hosts.site.browser.host").start(send, fetchNow);
}

onmessage = async ({ data }) => {
  try {
    const receive = await start(data);
    onmessage = ({ data: text }) => receive(text);
    postMessage({ ready: true });
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};
