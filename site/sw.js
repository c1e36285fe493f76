// The service worker. It keeps one whole version of the page, and never sees the user's data.
const { version, files, isLesson } = "{{build}}";

const prefix = `census ${registration.scope} `;
const cacheName = prefix + version;

// A file that fails its hash fails the whole install, so two versions never mix.
addEventListener("install", (event) => {
  const requests = Object.entries(files).map(
    ([url, integrity]) => new Request(url, { integrity, cache: url === "index.html" ? "reload" : "force-cache" }),
  );
  const pythonHasStarted = new Promise((resolve) => setTimeout(resolve, 3000)); // copying earlier would slow it down
  event.waitUntil(pythonHasStarted.then(() => caches.open(cacheName)).then((cache) => cache.addAll(requests)));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(prefix) && name !== cacheName;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

addEventListener("message", () => skipWaiting());

addEventListener("fetch", (event) => {
  const file = event.request.url.replace(registration.scope, "").replace(/[?#].*/, "") || "index.html";
  if (!Object.hasOwn(files, file)) return;
  // A new Response, because a host may have redirected index.html, and a page cannot be made from such a one.
  const kept = async () => {
    const found = await caches.match(file, { cacheName });
    return found ? new Response(found.body, found) : fetch(event.request);
  };
  // An instructor's correction must reach students at once. A page names its own assets, so nothing mixes.
  event.respondWith(isLesson && file === "index.html" ? fetch(event.request, { cache: "no-cache" }).catch(kept) : kept());
});
