// Runs first in the worker. Pyodide's fetches are answered from bytes that the page posted.
import { decompress } from "fzstd";

const files = new Promise((resolve) => {
  addEventListener("message", (event) => {
    if (!event.data?.runtimeFiles) return;
    event.stopImmediatePropagation();
    resolve(event.data.runtimeFiles);
  });
});

const compiling = Promise.withResolvers();
const networkFetch = globalThis.fetch;
globalThis.fetch = async (url, options) => {
  const name = String(url).match(/^asset:\/\/census\/(.*)/)?.[1];
  if (!name) return networkFetch(url, options);
  const packed = new Uint8Array(await (await files)[name].arrayBuffer());
  // The interpreter goes first, so that it compiles while the library is unpacked.
  if (!name.endsWith(".wasm")) await compiling.promise;
  return new Response(decompress(packed), { headers: { "Content-Type": "application/wasm" } });
};

// Pyodide takes importScripts as the sign of a classic worker, and refuses to start in one.
globalThis.importScripts = undefined;

// The bytes are all here, so there is nothing to stream. Pyodide only logs a failure, and then waits for ever.
WebAssembly.instantiateStreaming = async (response, imports) => {
  try {
    const instance = WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
    compiling.resolve();
    return await instance;
  } catch (error) {
    postMessage(new Error(error.message));
    throw error;
  }
};
