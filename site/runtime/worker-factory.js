// Makes the worker when PyScript asks for one (see changes.js).
import coincident from "coincident/window/main";

const { Worker } = coincident({ transfer: false });
let prepared;

export function prepareWorker(script, files, onError) {
  prepared = { script, files, onError };
}

export function createWorker(options) {
  const worker = new Worker(URL.createObjectURL(prepared.script), { ...options, type: "classic" });
  worker.addEventListener("error", prepared.onError);
  worker.postMessage({ runtimeFiles: prepared.files });
  return worker;
}
