// A classic script, loaded once however many demos ask for it.
const RETRY_MS = 1000;

function attempt(src) {
  const script = Object.assign(document.createElement("script"), { src });
  const settled = new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
  script.loaded = settled.catch(async () => {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    script.remove();
    return attempt(src);
  });
  document.head.append(script);
  return script.loaded;
}

/** It is tried again until it arrives, as the Wi-Fi may drop while a page loads. */
export function loadScript(url) {
  const src = new URL(url, document.baseURI).href;
  const script = [...document.scripts].find((each) => each.src === src);
  return script ? script.loaded : attempt(src);
}
