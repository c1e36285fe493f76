// Starts Python, sealed off from the network, and carries requests to it.
import { PyWorker, hooks } from "@pyscript/core";
import { prepareWorker } from "./runtime/worker-factory.js";
import workerCode from "./runtime/worker.py";

const SEALED = "connect-src blob:; worker-src blob:";
const NOTHING = new Uint8Array();

async function request({ url, base64 }) {
  if (base64) return new Response(Uint8Array.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
  const response = await fetch(url).catch(() => ({ status: "no connection" }));
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
  return response;
}

async function download(asset, onBytes) {
  const bytes = new Uint8Array(asset.size);
  const reader = (await request(asset)).body.getReader();
  for (let offset = 0, next; !(next = await reader.read()).done; offset += next.value.length) {
    bytes.set(next.value, offset);
    onBytes(next.value.length);
  }
  return bytes;
}

// A policy can be tightened but never loosened, and a worker made afterwards inherits it.
function seal() {
  document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: SEALED }));
}

export async function startPython({ readers, ...needed }, { onProgress, beforeSealing }) {
  if (!globalThis.WebAssembly) throw new Error("this browser has WebAssembly turned off");
  const total = Object.values(needed).reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  const count = (bytes) => onProgress("Loading Python", (0.7 * (loaded += bytes)) / total);
  const files = Object.fromEntries(
    await Promise.all(Object.entries(needed).map(async ([name, asset]) => [name, await download(asset, count)])),
  );

  // The file readers must be asked for before sealing, but the first result does not wait for their bytes.
  const unzipped = new Response(files["worker.js"]).body.pipeThrough(new DecompressionStream("gzip"));
  const [readersResponse, script] = await Promise.all([
    request(readers),
    new Response(unzipped, { headers: { "Content-Type": "text/javascript" } }).blob(),
  ]);
  beforeSealing();
  const readersBytes = readersResponse.arrayBuffer().then((buffer) => new Uint8Array(buffer));
  seal();

  onProgress("Starting Python", 0.8);
  await customElements.whenDefined("py-script");
  hooks.worker.onBeforeRunAsync.clear(); // see runtime/changes.js
  const worker = await new Promise((resolve, reject) => {
    prepareWorker(script, files, (event) => reject(new Error(event.message ?? "the browser refused to start a worker")));
    const options = { config: { sync_main_only: true }, configURL: "asset://census/config.txt" };
    PyWorker(URL.createObjectURL(new Blob([workerCode])), options).then(resolve, reject);
  });

  // PyScript only logs an error in the worker's code.
  await worker.sync.started().catch(() => {
    throw new Error("the page's Python code did not load (the browser's console has the details)");
  });

  async function call(message, bytes = NOTHING) {
    const [reply, file] = await worker.sync.handle(JSON.stringify(message), bytes);
    return { ...JSON.parse(reply), file };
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
      const all = Object.entries({ ...files, readers: await readersBytes });
      return [Object.fromEntries(all.map(([name, bytes]) => [name, bytes.length])), new Blob(all.map(([, bytes]) => bytes))];
    },

    async ask(message, attachment) {
      if (attachment) await (installed ??= readersBytes.then((bytes) => call({ action: "install" }, bytes)));
      return call(message, attachment && (await bytesOf(attachment)));
    },
  };
}
