// Keeps one whole release, for when there is no network. web/tools/assemble.py fills in the blanks.
//
// The page comes from the network whenever it can, so a reload always brings the newest release. Each
// release's files have addresses of their own. Nothing here ever reloads a game that is running.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const RELEASE = "{{release}}";
/** The hash of each file, by its address. @type {Record<string, string>} */
const FILES = JSON.parse(`{{files}}`);
const PAGE = "index.html";
/** Milliseconds to wait for the page, before playing the release that is kept. A reload waits longer. */
const [PATIENCE, PATIENCE_AT_RELOAD] = [3000, 20_000];

const { scope } = worker.registration;
/** One site may have the game in several folders. */
const CACHES = `hulldown ${scope} `;
const cacheName = CACHES + RELEASE;

/** A newer release has just failed to download, so the next page is to be the one that is kept. */
let fallsBack = false;

/** If a file is missing, cut short or of another release, this fails, and the worker before carries on. */
async function keepRelease() {
  const download = async (/** @type {string} */ name) => {
    const response = await fetch(name, { cache: "no-cache", integrity: FILES[name] });
    // A copy forgets any redirection, which a browser would refuse for a page.
    return { name, copy: new Response(await response.blob(), { headers: { "content-type": response.headers.get("content-type") ?? "" } }) };
  };
  const [page, ...files] = await Promise.all([PAGE, ...Object.keys(FILES)].map(download));
  // Hosts edit the page, so it has no hash.
  if (!(await page.copy.clone().text()).includes(RELEASE)) throw new Error(`${PAGE} is of another release`);
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(({ name, copy }) => cache.put(name, copy)));
  await cache.put(PAGE, page.copy);
  await worker.skipWaiting();
}

/** A game that is running has read all of its files already. */
async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHES) && name !== cacheName);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function page(request) {
  const kept = await caches.match(PAGE, { cacheName });
  if (!kept) return fetch(request);
  if (fallsBack) {
    fallsBack = false;
    return kept;
  }
  const patience = ["no-cache", "reload"].includes(request.cache) ? PATIENCE_AT_RELOAD : PATIENCE;
  const newest = fetch(request.url, { cache: "no-cache", redirect: "manual" })
    // A host's demand for a password must reach the player.
    .then((response) => (response.status < 404 ? response : kept), () => kept);
  return Promise.race([newest, new Promise((resolve) => setTimeout(resolve, patience, kept))]);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const [name] = request.url.slice(scope.length).split(/[?#]/);
  if (request.mode === "navigate" && (name === "" || name === PAGE)) event.respondWith(page(request));
  else if (Object.hasOwn(FILES, name)) event.respondWith(caches.match(name, { cacheName }).then((kept) => kept ?? fetch(request)));
});

// A page names its release when it could not download it. An answer makes it reload.
worker.addEventListener("message", async ({ data, source }) => {
  if (data === RELEASE || !await caches.match(PAGE, { cacheName })) return;
  fallsBack = true;
  source?.postMessage(RELEASE);
});
