// The web worker: download Python, start it, and carry the session's messages.
import { startingFrom } from "./archive.js";

/** Tells the page that trying again may help, which it would not after any other failure. */
function offline(error) {
  postMessage({ failed: String(error), offline: true });
  return new Promise(() => {});
}

/** The site compresses its large files itself, since many hosts would not. */
async function download(url, arrived) {
  const response = await fetch(url).catch(offline);
  if (!response.ok) await offline(`${url} gave ${response.status}`);
  const reader = response.body.getReader();
  const counted = new ReadableStream({
    async pull(next) {
      const { done, value } = await reader.read().catch(offline);
      if (done) return next.close();
      arrived(value.length);
      next.enqueue(value);
    },
  });
  return counted.pipeThrough(new DecompressionStream("gzip"));
}

/** An import cannot wait for a promise, and a worker may block. */
function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

/** Pyodide takes its WebAssembly only from a fixed name, and only logs a failure to start it. */
function supplyWasm(compiling) {
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (unused, imports) =>
      compiling
        .then(async (module) => ({ module, instance: await WebAssembly.instantiate(module, imports) }))
        .catch(reject);
  });
}

async function start({ root, python, send }) {
  let bytes = 0;
  const at = (address) => new URL(address, root).href;
  const get = (address) =>
    download(at(address), (more) => postMessage({ share: (bytes += more) / python.bytes }));
  const read = async (address, type) =>
    new Response(await get(address), { headers: { "Content-Type": type } });
  const compiling = WebAssembly.compileStreaming(read(python.wasm, "application/wasm"));
  const packs = python.first.map(async (address) => {
    const response = await read(address, "application/octet-stream");
    return new Uint8Array(await response.arrayBuffer());
  });
  const scripts = Promise.all(
    python.scripts.map(async (address) => {
      const response = await read(address, "text/javascript");
      return import(URL.createObjectURL(await response.blob()));
    }),
  );
  const starting = scripts.then(([{ loadPyodide }, { default: createPyodideModule }]) =>
    loadPyodide({
      ...startingFrom(packs, python.env),
      createPyodideModule,
      indexURL: "data:,",
      stdLibURL: "data:,",
      lockFileContents: python.lock,
    }),
  );
  const running = Promise.race([starting, supplyWasm(compiling)]);
  const [pyodide] = await Promise.all([running, compiling, ...packs]);
  const host = pyodide.pyimport("app.hosts.site.browser.start");
  return host.start(send, (address) => downloadNow(at(address)));
}

onmessage = async ({ data }) => {
  try {
    const receive = await start({ ...data, send: (text) => postMessage({ text }) });
    onmessage = ({ data: text }) => receive(text);
    postMessage({ ready: true });
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};
