// The site's service worker, which answers from a cache when there is no network.
//
// A page comes from the host whenever the host answers, so a new build shows at once. Every file
// that a page loads is named after its content, so a page can only ever get those of its own build.

/**
 * What the build says about itself. Addresses are relative to the site's folder.
 * @typedef {object} Build
 * @property {string} id Each page of the build has this in it.
 * @property {string[]} pages The folders that have an index.html: "" and "curve_fitting/", say.
 * @property {string[]} essential The scripts, styles and fonts, which are stored at once.
 * @property {string[]} optional Frames and Python, which offline.js stores once they are used.
 */

const PATIENCE_MS = 3000;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
// Other sites may share this origin, and so its caches. offline.js uses the same name.
const openCache = () => caches.open(`prml-demos ${root}`);
const stored = async (/** @type {string} */ address) => (await openCache()).match(root + address, { ignoreVary: true });
const withoutHash = (/** @type {string} */ address) => address.replace(/^assets\/\w+-/, "");
const pageKey = (/** @type {Build} */ build, /** @type {string} */ page) => `${page}?build=${build.id}`;

/**
 * Store what the cache lacks of a build's pages and of `files`. Fail if the host has another build.
 * @param {Build} build
 * @param {string[]} files
 */
async function store(build, files) {
  const cache = await openCache();
  const present = new Set((await cache.keys()).map(({ url }) => url.slice(root.length)));
  for (const page of build.pages.filter((page) => !present.has(pageKey(build, page)))) {
    const text = await (await fetch(root + page, { cache: "no-cache" })).text();
    if (!text.includes(build.id)) throw new Error(`${root + page} is not of this build`);
    await cache.put(root + pageKey(build, page), new Response(text, { headers: { "Content-Type": "text/html" } }));
  }
  const missing = files.filter((file) => !present.has(file));
  await Promise.all(
    missing.map(async (file) => {
      const response = await fetch(root + file);
      // Some hosts answer for a missing file with a page.
      if (!response.ok || response.headers.get("Content-Type")?.includes("html")) throw new Error(`${file} is missing`);
      await cache.put(root + file, response);
    }),
  );
}

/**
 * Store a new build, with its own version of each optional file that the last one had stored.
 * Until this succeeds the last build stays whole, so whatever worked offline goes on working.
 * @param {Build} build
 */
async function install(build) {
  const requests = await (await openCache()).keys();
  const used = new Set(requests.map(({ url }) => withoutHash(url.slice(root.length))));
  await store(build, [...build.essential, ...build.optional.filter((file) => used.has(withoutHash(file)))]);
  await worker.skipWaiting();
}

/**
 * Delete what only earlier builds needed, and take over the pages that are open.
 * @param {Build} build
 */
async function activate(build) {
  const current = new Set([...build.pages.map((page) => pageKey(build, page)), ...build.essential, ...build.optional]);
  const cache = await openCache();
  const outdated = (await cache.keys()).filter(({ url }) => !current.has(url.slice(root.length)));
  await Promise.all(outdated.map((request) => cache.delete(request)));
  await worker.clients.claim();
}

/**
 * Return the host's page, or the stored one if the host fails or keeps the visitor waiting.
 * @param {Request} request
 * @param {string} key
 */
async function newestPage(request, key) {
  const fromHost = fetch(request, { cache: "no-cache" });
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fromHost.catch(() => null), tooLate]);
  if (response instanceof Response && response.status < 500) return response;
  return (await stored(key).catch(() => null)) ?? fromHost;
}

/**
 * Answer the requests for a build's pages and files, and leave all others alone.
 * @param {Build} build
 */
// eslint-disable-next-line no-unused-vars -- offline.py adds the call to the end of this file.
function serve(build) {
  const files = new Set([...build.essential, ...build.optional].map((file) => root + file));
  worker.addEventListener("install", (event) => event.waitUntil(install(build)));
  worker.addEventListener("activate", (event) => event.waitUntil(activate(build)));
  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    if (request.method !== "GET") return;
    const folder = request.url.replace(/(\/|\/index\.html)?([?#].*)?$/, "/");
    const page = build.pages.find((each) => root + each === folder);
    if (request.mode === "navigate" && page !== undefined) {
      const response = newestPage(request, pageKey(build, page));
      event.respondWith(response);
      // Another site on this origin may have emptied the cache. Offline, it stays as it is.
      event.waitUntil(response.then(() => store(build, build.essential)).catch(() => {}));
    } else if (files.has(request.url)) {
      const copy = stored(request.url.slice(root.length)).catch(() => null);
      event.respondWith(copy.then((response) => response ?? fetch(request)));
    }
  });
}
