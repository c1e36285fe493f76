// Run by census.publish.bundle, in a folder that holds site/, app/ and readers/, below node_modules/.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { resolve } from "node:path";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";
import { pageSwaps, workerSwaps } from "./swaps.js";
import pyscriptFiles from "../../../node_modules/@pyscript/core/src/stdlib/pyscript.js";

const site = fileURLToPath(new URL("..", import.meta.url));
const modules = resolve(site, "../../node_modules");

async function bundle(entry, swaps) {
  const unused = new Set(swaps);
  const swapper = {
    name: "swaps",
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.js$/ }, ({ path }) => {
        const swap = swaps.find(({ module }) => module.test(path.replaceAll("\\", "/")));
        unused.delete(swap);
        return swap && { contents: swap.contents, resolveDir: site };
      }),
  };
  const { outputFiles } = await build({
    entryPoints: [resolve(site, entry)],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    alias: { census: site },
    loader: { ".py": "text", ".svg": "dataurl" },
    external: ["node:*", "ws"],
    define: { "import.meta.url": '"asset://census/"' },
    plugins: [swapper],
    logLevel: "error",
  });
  for (const swap of unused) throw new Error(`The swap for ${swap.module} matches nothing. ${swap.why}`);
  // A classic script cannot await at its top level, as PyScript does.
  return `(async()=>{"use strict";${outputFiles[0].text}})()`;
}

writeFileSync("page.js", await bundle("main.js", pageSwaps));
writeFileSync("worker.js", await bundle("runtime/worker.js", workerSwaps));
copyFileSync(resolve(modules, "pyodide/pyodide.asm.wasm"), "pyodide.asm.wasm");

mkdirSync("app/pyscript");
for (const [name, source] of Object.entries(pyscriptFiles.pyscript)) writeFileSync(`app/pyscript/${name}`, source);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", process.cwd());
pyodide.runPython(readFileSync(resolve(site, "runtime/library.py"), "utf8"));
