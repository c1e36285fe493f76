// Every change to PyScript, as a module of its source swapped for one of ours while bundling.
// The versions are pinned in package.json, and the build fails if a swap stops matching.

const noStorage = {
  why: "PyScript always opens IndexedDB and dies where that is denied. Census stores nothing there.",
  module: /@webreflection\/idb-map\/.*\.js$/,
  contents: "export default class extends Map { constructor() { super() } async sync() {} async close() {} }",
};

const nothing = (why, module, contents = "export default {}") => ({ why, module, contents });

const noArchives = nothing(
  "Its TOML and zip readers are imported from URLs, and are not used.",
  /polyscript\/esm\/3rd-party\.js$/,
  "export const toml = null, zip = null",
);
const noGraph = nothing("The list of downloadable packages is not used.", /polyscript\/esm\/interpreter\/pyodide_graph\.js$/);

export const pageSwaps = [
  noStorage,
  noArchives,
  noGraph,
  nothing("Its plugins (editor, terminal, games) are imported from URLs.", /@pyscript\/core\/src\/plugins\.js$/),
  nothing("The same.", /@pyscript\/core\/src\/plugins\/(codemirror|donkey)\.js$/),
  {
    why: "Chromium refuses module workers on file:// and in sandboxed frames, so start our classic one.",
    module: /polyscript\/esm\/worker\/xworker\.js$/,
    contents: 'export { createWorker as default } from "census/runtime/worker-factory.js"',
  },
  {
    why: "It writes and compiles the pyscript package at every start. library.py compiles it once.",
    module: /@pyscript\/core\/src\/stdlib\.js$/,
    contents: 'export const stdlib = "", optional = ""',
  },
];

export const workerSwaps = [
  noStorage,
  noArchives,
  noGraph,
  {
    why: "It imports Pyodide from a URL, and the sealed worker can fetch nothing.",
    module: /polyscript\/esm\/loader\.js$/,
    contents: 'export { getRuntime, getRuntimeID } from "census/runtime/interpreter.js"',
  },
];
