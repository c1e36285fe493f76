// Gives PyScript the bundled Pyodide (see changes.js).
import { loadPyodide, version } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { configs, registry } from "../../../node_modules/polyscript/esm/interpreters.js";

export const getRuntimeID = (type) => type;

export function getRuntime(id, baseURL, configURL, config) {
  configs.set(id, config);
  const lockFileContents = { info, packages: {} };
  const load = async (options) => {
    // A global of the worker, so that it can be inspected from the browser's console.
    globalThis.pyodide = await loadPyodide({ ...options, createPyodideModule, lockFileContents });
    return globalThis.pyodide;
  };
  return registry.get(id).engine({ loadPyodide: load, version }, config, "asset://census/pyodide.mjs", baseURL);
}
