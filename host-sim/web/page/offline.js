// The service worker that keeps the page for when there is no network. `cargo xtask web` fills in the braces.

const PREFIX = `temblor ${location.pathname} `;
const [CACHE, FILES] = [`${PREFIX}{build}`, ['./', ...'{files}'.split(' ')]];
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

async function keep() {
  const requests = FILES.map((name) => new Request(name, { cache: 'no-cache' }));
  await (await caches.open(CACHE)).addAll(requests);
  await worker.skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request The network comes first, so that a new version shows at once. */
async function answer(request) {
  try {
    return await fetch(request);
  } catch {
    return (
      (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? Response.error()
    );
  }
}

worker.addEventListener('install', (event) => event.waitUntil(keep()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOlder()));
worker.addEventListener('fetch', (event) => event.respondWith(answer(event.request)));
