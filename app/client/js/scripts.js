// Classic scripts, each loaded once however many demos ask for it.
function load(url) {
  const src = new URL(url, document.baseURI).href;
  let script = [...document.scripts].find((each) => each.src === src);
  if (!script) {
    script = Object.assign(document.createElement("script"), { src, async: false });
    script.loaded = new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
    document.head.append(script);
  }
  return script.loaded;
}

/** They download side by side, and run in order. */
export const loadScripts = (...urls) => Promise.all(urls.map(load));
