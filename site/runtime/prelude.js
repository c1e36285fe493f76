// Runs first in the worker. Pyodide's fetches are answered from bytes that the page posted.
import { unpack } from "../unpack.js";

const files = new Promise((resolve) => {
  addEventListener("message", (event) => {
    if (!event.data?.runtimeFiles) return;
    event.stopImmediatePropagation();
    resolve(event.data.runtimeFiles);
  });
});

const networkFetch = globalThis.fetch;
globalThis.fetch = async (url, options) => {
  const name = String(url).match(/^asset:\/\/census\/(.*)/)?.[1];
  return name ? unpack((await files)[name], "application/wasm") : networkFetch(url, options);
};

// Pyodide takes importScripts as the sign of a classic worker, and refuses to start in one.
globalThis.importScripts = undefined;

// Pyodide only logs a failure to instantiate, and then waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...parts) =>
  instantiate(...parts).catch((error) => {
    postMessage(new Error(error.message));
    throw error;
  });
