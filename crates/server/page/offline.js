// The static site's service worker: keeps one release's files, so that the page works offline.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// `build-site.sh` fills these two in.
const RELEASE = "";
const FILES = "";

const PREFIX = `relayc:${scope.registration.scope}:`;
const CACHE = PREFIX + RELEASE;

scope.addEventListener("install", (event) => {
  const requests = FILES.split(" ").map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

scope.addEventListener("activate", (event) => event.waitUntil(replaceEarlierReleases()));

scope.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

async function replaceEarlierReleases() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = new URL(request.url);
  address.pathname = address.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}
