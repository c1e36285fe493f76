// The service worker. It keeps one whole version of the page, and never sees the user's data.
const { version, files, manual, isLesson, course } = "{{build}}";

const prefix = `census ${registration.scope} `;
const cacheName = prefix + version;

async function missing() {
  const found = await Promise.all(Object.keys(files).map((url) => caches.match(url, { cacheName })));
  return Object.keys(files).filter((_, index) => !found[index]);
}

const checked = (url, integrity = files[url]) => new Request(url, { integrity, cache: url.endsWith(".html") ? "reload" : "force-cache" });

// Most visitors come by the folder's address, so the browser already has the page under that name.
async function copyPage(cache) {
  const page = await fetch(checked("./", files["index.html"])).catch(() => fetch(checked("index.html")));
  await cache.put("index.html", page);
}

// The manual's pages come in one compressed file, since not every host compresses them.
async function unpackManual(cache) {
  const { body } = await fetch(checked(manual.url, manual.integrity));
  const pages = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await Promise.all(Object.entries(pages).map(([url, html]) => cache.put(url, new Response(html, { headers }))));
}

// Fetch what the cache lacks. A file that fails its hash fails them all, so two versions never mix.
async function fill() {
  if (!(await missing()).length) return;
  await new Promise((resolve) => setTimeout(resolve, 3000)); // copying earlier would slow down Python's start
  const cache = await caches.open(cacheName);
  const addMissing = async (folder) => cache.addAll((await missing()).filter((url) => url.startsWith(folder)).map((url) => checked(url)));
  await addMissing("assets/");
  await copyPage(cache);
  await unpackManual(cache); // the manual comes last, as nobody is waiting for it
  await addMissing("help/"); // its pictures
  if (course) await cache.add(course).catch(() => {}); // it has no hash, as an instructor may rewrite or remove it
}

addEventListener("install", (event) => event.waitUntil(fill()));

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(prefix) && name !== cacheName;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

// No message causes a request, or the sealed page would have a way to the network.
addEventListener("message", ({ data, ports }) => {
  if (data === "update") skipWaiting();
  else ports[0].postMessage({ cacheName, urls: Object.keys(files).map((url) => registration.scope + url) });
});

let refilling;

addEventListener("fetch", (event) => {
  const file = event.request.url.replace(registration.scope, "").replace(/[?#].*/, "").replace(/(^|\/)$/, "$1index.html");
  if (!Object.hasOwn(files, file) && file !== course) return;
  // Another app on this origin may have deleted the cache since the last visit.
  if (file === "index.html") event.waitUntil((refilling ??= fill().catch(() => {}).finally(() => (refilling = undefined))));
  // A new Response, because a host may have redirected index.html, and a page cannot be made from such a one.
  const kept = async () => {
    const found = await caches.match(file, { cacheName });
    return found ? new Response(found.body, found) : fetch(event.request);
  };
  // An instructor's correction must reach students at once. A page names its own assets, so nothing mixes.
  const latest = async () => {
    const response = await fetch(event.request, { cache: "no-cache" });
    if (file === course && response.ok) {
      const copy = response.clone();
      event.waitUntil(caches.open(cacheName).then((cache) => cache.put(file, copy)));
    }
    return response;
  };
  event.respondWith(file === course || (isLesson && file === "index.html") ? latest().catch(kept) : kept());
});
