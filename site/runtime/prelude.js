// Runs first in the worker. Pyodide's fetches are answered from bytes that the page posted (see changes.js).
import { ZSTDDecoder } from "zstddec";

const files = new Promise((resolve) => {
  addEventListener("message", (event) => {
    if (!event.data?.runtimeFiles) return;
    event.stopImmediatePropagation();
    resolve(event.data.runtimeFiles);
  });
});

const networkFetch = globalThis.fetch;
globalThis.fetch = async (resource, options) => {
  const url = String(resource);
  // The decoder fetches its own WebAssembly from a data: URL, which the policy forbids like any other.
  if (url.startsWith("data:application/wasm")) return new Response(Uint8Array.from(atob(url.split(",")[1]), (c) => c.charCodeAt(0)));
  if (!url.startsWith("asset://")) return networkFetch(resource, options);
  return url.endsWith(".zip") ? new Response(await library) : new Response();
};

// Start at once, so that the interpreter compiles while PyScript starts and the library is unpacked.
const decoder = new ZSTDDecoder();
const unpacked = async (name) => (await decoder.init(), decoder.decode((await files)[name]));
const interpreter = unpacked("pyodide.asm.wasm").then(WebAssembly.compile);
const library = unpacked("python_stdlib.zip");

// Pyodide only logs a failure here, and then waits for ever.
WebAssembly.instantiateStreaming = async (unused, imports) => {
  try {
    const module = await interpreter;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  } catch (error) {
    postMessage(new Error(error.message));
    throw error;
  }
};

// Pyodide takes importScripts as the sign of a classic worker, and refuses to start in one.
globalThis.importScripts = undefined;
