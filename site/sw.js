// The service worker. It keeps one whole version of the page, and never sees the user's data.
const { version, files, isLesson, course } = "{{build}}";

const prefix = `census ${registration.scope} `;
const cacheName = prefix + version;

// A file that fails its hash fails the whole install, so two versions never mix.
addEventListener("install", (event) => {
  const requests = Object.entries(files).map(
    ([url, integrity]) => new Request(url, { integrity, cache: url === "index.html" ? "reload" : "force-cache" }),
  );
  const pythonHasStarted = new Promise((resolve) => setTimeout(resolve, 3000)); // copying earlier would slow it down
  const keep = async (cache) => {
    await cache.addAll(requests);
    if (course) await cache.add(course).catch(() => {}); // it has no hash, as an instructor may rewrite or remove it
  };
  event.waitUntil(pythonHasStarted.then(() => caches.open(cacheName)).then(keep));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(prefix) && name !== cacheName;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

addEventListener("message", () => skipWaiting());

addEventListener("fetch", (event) => {
  const file = event.request.url.replace(registration.scope, "").replace(/[?#].*/, "") || "index.html";
  if (!Object.hasOwn(files, file) && file !== course) return;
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
