// Every change to PyScript and Pyodide, and every use of their internals.
//
//   why      the reason
//   in       our file that makes the change, or
//   swap     a module that takes the place of each of `files` while bundling
//   only     the one bundle that gets the swap, if not both
//   files    what is replaced or relied on, below node_modules/, with the start of its SHA-256
//
// The build stops if one of these files changes. Read it, see that the change is still needed and still works,
// and then put its new hash here.

export default [
  {
    why: "PyScript always opens IndexedDB and dies where that is denied. Census stores nothing there.",
    swap: "export default class extends Map { constructor() { super() } async sync() {} async close() {} }",
    files: {
      "@webreflection/idb-map/index.js": "f8364e9185eedd12",
      "@webreflection/idb-map/sync.js": "7a83916131c6f9ff",
    },
  },
  {
    why: "PyScript imports its plugins (editor, terminal, games) at every start. Its option turns them off only by name.",
    swap: "export default {}",
    files: { "@pyscript/core/src/plugins.js": "dc687d4dc0c1277b" },
  },
  {
    why: "Chromium refuses module workers on file:// and in sandboxed frames, so start our classic one.",
    swap: 'export { createWorker as default } from "census/runtime/worker-factory.js"',
    files: { "polyscript/esm/worker/xworker.js": "25aa17a71dc77f9e" },
  },
  {
    why: "Our worker must be of the kind that PyScript expects, and gets its files before PyScript's first message.",
    in: "runtime/worker-factory.js",
    files: { "polyscript/esm/worker/class.js": "542c53b6bf243fa8" },
  },
  {
    why: "PyScript's worker comes as a string that imports from URLs, so bundle the source that it is made from.",
    in: "runtime/worker.js",
    files: { "polyscript/esm/worker/_template.js": "6315a9d18b3a5b3e" },
  },
  {
    why: "PyScript writes and compiles its Python package at every start. The build compiles it once instead.",
    swap: 'export const stdlib = "", optional = ""',
    files: { "@pyscript/core/src/stdlib.js": "3c2b06126ea8bd30" },
  },
  {
    why: "The source of PyScript's Python package is kept only in this module.",
    in: "runtime/build.js",
    files: { "@pyscript/core/src/stdlib/pyscript.js": "6ecfbc44fc61c56d" },
  },
  {
    why: "PyScript's default onBeforeRunAsync hook needs 'unsafe-eval', so it is cleared. Only pyscript.fs uses it.",
    in: "python.js",
    files: { "@pyscript/core/src/hooks.js": "3ebc0513e4360be0" },
  },
  {
    why: "PyScript imports Pyodide from a URL, and the sealed worker can import nothing.",
    swap: 'export { getRuntime, getRuntimeID } from "census/runtime/interpreter.js"',
    only: "runtime/worker.js",
    files: { "polyscript/esm/loader.js": "2ec36362a4324716" },
  },
  {
    why: "The bundled Pyodide goes straight to PyScript's engine, by Pyodide's experimental createPyodideModule.",
    in: "runtime/interpreter.js",
    files: {
      "polyscript/esm/interpreters.js": "51ba3fae8d29d2ef",
      "polyscript/esm/interpreter/pyodide.js": "f81717f594e70862",
      "pyodide/pyodide.mjs": "1bb8cc14f9405aaa",
    },
  },
  {
    // Pyodide's stdLibURL is no way out for the library: with a blob: URL, a page opened from a file hangs in WebKit.
    why: "The global fetch is replaced. Pyodide and the Zstandard decoder fetch their files, which the seal forbids.",
    in: "runtime/prelude.js",
    files: {
      "pyodide/pyodide.mjs": "1bb8cc14f9405aaa",
      "zstddec/dist/zstddec.mjs": "0757a0bb9bfbc5ae",
    },
  },
  {
    why: "WebAssembly.instantiateStreaming is replaced, to compile early, and because Pyodide hangs if compiling fails.",
    in: "runtime/prelude.js",
    files: { "pyodide/pyodide.mjs": "1bb8cc14f9405aaa" },
  },
  {
    why: "The global importScripts is removed. Pyodide takes it as the sign of a classic worker, and refuses to start.",
    in: "runtime/prelude.js",
    files: {
      "pyodide/pyodide.mjs": "1bb8cc14f9405aaa",
      "pyodide/pyodide.asm.mjs": "22514b8be6980e28",
    },
  },
  {
    why: "Python's dataclasses and re are handed what the build has already compiled, which shortens every start.",
    in: "runtime/precompiled.py",
    files: { "pyodide/python_stdlib.zip": "2bd3394a145bfbbe" },
  },
  {
    why: "The standard library is trimmed and compiled. See that the lists in imports.py still hold.",
    in: "runtime/library.py",
    files: {
      "pyodide/python_stdlib.zip": "2bd3394a145bfbbe",
      "pyodide/pyodide.asm.wasm": "e14d49ceca9b4a0e",
    },
  },
];
