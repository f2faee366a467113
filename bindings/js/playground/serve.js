// Bundles the playground and serves it on this machine alone: node serve.js [PORT]
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

// A worker fetches Draco's decoder as it is.
const dracoAsFile = {
  name: "draco-as-file",
  setup(build) {
    build.onLoad({ filter: /draco_wasm_wrapper\.js$/ }, async ({ path }) => ({
      contents: await readFile(path),
      loader: "file",
    }));
  },
};

const folder = fileURLToPath(new URL(".", import.meta.url));
const bundler = await context({
  absWorkingDir: folder,
  entryPoints: ["main.ts"],
  outdir: "built",
  publicPath: "built",
  bundle: true,
  write: false,
  format: "esm",
  loader: { ".obj": "text", ".txt": "text", ".baked": "binary", ".wasm": "file" },
  plugins: [dracoAsFile],
});
await bundler.rebuild();
const wanted = process.argv[2] === undefined ? undefined : Number(process.argv[2]);
const { port } = await bundler.serve({ servedir: folder, host: "127.0.0.1", port: wanted });
console.log(`The playground is at http://127.0.0.1:${port}/`);
