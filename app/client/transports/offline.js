// Lets the static site work offline. The page and its web worker store what they download, and the
// service worker, app/hosts/site/service-worker.js, answers from the same cache.

/** Install the service worker, unless the page is embedded, on a server, or not on HTTPS. */
export async function installServiceWorker() {
  if (window.top !== window || !document.querySelector("meta[name=build]")) return;
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // The site works without it, while there is a network.
  }
}

/**
 * Store a copy of a downloaded file. On a first visit the service worker starts too late to.
 * @param {string} root The address of the site's folder.
 * @param {string} address The file's address in that folder.
 * @param {Response} response
 */
export async function storeForOffline(root, address, response) {
  // Some hosts answer for a missing file with a page.
  if (!response.ok || response.headers.get("Content-Type")?.includes("html")) return;
  const copy = response.clone();
  try {
    const cache = await caches.open(`prml-demos ${root}`);
    if (!(await cache.match(root + address, { ignoreVary: true }))) await cache.put(root + address, copy);
  } catch {
    // There is no cache without HTTPS, and there may be no room in it.
  }
}
