// Starts Python, sealed off from the network, and carries requests to it.
import { PyWorker, hooks } from "@pyscript/core";
import { prepareWorker } from "./runtime/worker-factory.js";
import workerCode from "./runtime/worker.py";
import { unlessStalled } from "./starting.js";

const SEALED = "connect-src blob:; worker-src blob:";
const NOTHING = new Uint8Array();

async function request({ url, base64 }) {
  if (base64) return new Response(Uint8Array.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
  const response = await fetch(url).catch(() => ({ status: "no connection" }));
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
  return response;
}

async function download({ url, size }, response, onBytes) {
  const bytes = new Uint8Array(size);
  const reader = response.body.getReader();
  let offset = 0;
  for (let next; !(next = await reader.read()).done && (offset += next.value.length) <= size; ) {
    bytes.set(next.value, offset - next.value.length);
    onBytes(next.value.length);
  }
  if (offset !== size) throw new Error(`the host sent something else in place of ${url}`); // such as its login page
  return bytes;
}

const gunzip = (bytes) => new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));

// A policy can be tightened but never loosened, and a worker made afterwards inherits it.
function seal() {
  document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: SEALED }));
}

export const startPython = (assets, options) => unlessStalled((stillGoing) => start(assets, options, stillGoing));

async function start({ readers, licences, ...needed }, { onProgress, beforeSealing, onReply }, stillGoing) {
  const total = Object.values(needed).reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  const count = (bytes) => (stillGoing(), onProgress("Loading Python", (0.7 * (loaded += bytes)) / total));
  const files = Object.fromEntries(
    await Promise.all(Object.entries(needed).map(async ([name, asset]) => [name, await download(asset, await request(asset), count)])),
  );

  // The file readers and the licences must be asked for before sealing, but the first result does not wait for their bytes.
  const [readersResponse, licencesResponse, script] = await Promise.all([
    request(readers),
    request(licences),
    new Response(gunzip(files["worker.js"]), { headers: { "Content-Type": "text/javascript" } }).blob(),
  ]);
  beforeSealing();
  let onLateBytes;
  const readersBytes = download(readers, readersResponse, () => onLateBytes?.());
  const licencesBytes = licencesResponse.arrayBuffer().then((buffer) => new Uint8Array(buffer));
  const lateBytes = (bytes) => unlessStalled((stillGoing) => ((onLateBytes = stillGoing), bytes));
  seal();

  stillGoing();
  onProgress("Starting Python", 0.8);
  await customElements.whenDefined("py-script");
  hooks.worker.onBeforeRunAsync.clear(); // see runtime/changes.js
  const worker = await new Promise((resolve, reject) => {
    prepareWorker(script, files, (event) => reject(new Error(event.message || "the browser refused to start a worker")));
    const options = { config: { sync_main_only: true }, configURL: "asset://census/config.txt" };
    PyWorker(URL.createObjectURL(new Blob([workerCode])), options).then(resolve, reject);
  });

  // PyScript only logs an error in the worker's code.
  await worker.sync.started().catch(() => {
    throw new Error("the page's Python code did not load (the browser's console has the details)");
  });

  async function call(message, bytes = NOTHING) {
    const [reply, file] = await worker.sync.handle(JSON.stringify(message), bytes);
    const parsed = JSON.parse(reply);
    onReply(parsed);
    return { ...parsed, file };
  }
  const bytesOf = async (blob) =>
    new Uint8Array(
      await blob.arrayBuffer().catch(() => {
        const error = new Error(`${blob.name} could not be read. It may be a folder, or have changed. Choose the file again.`);
        throw Object.assign(error, { isAboutFile: true });
      }),
    );
  let installed;

  return {
    // Every asset end to end, with their sizes, for making a copy of the page.
    async assets() {
      const all = Object.entries({ ...files, readers: await lateBytes(readersBytes), licences: await lateBytes(licencesBytes) });
      return [Object.fromEntries(all.map(([name, bytes]) => [name, bytes.length])), new Blob(all.map(([, bytes]) => bytes))];
    },

    licences: async () => new Response(gunzip(await licencesBytes)).text(),

    async ask(message, attachment) {
      if (attachment) await (installed ??= lateBytes(readersBytes).then((bytes) => call({ action: "install" }, bytes)));
      return call(message, attachment && (await bytesOf(attachment)));
    },
  };
}
