// Builds the page into dist/web, which the CLI's build copies beside its bundle.
import fs from "node:fs";
import { build } from "esbuild";

const outdir = "dist/web";
fs.rmSync(outdir, { recursive: true, force: true });
fs.cpSync("web/public", outdir, { recursive: true });
const shared = { outdir, bundle: true, minify: true, charset: "utf8", target: "chrome111" } as const;
const conditions = ["lyra-source"];
await Promise.all([
  // Each import() becomes a file of its own, fetched when it is needed.
  build({
    ...shared,
    conditions,
    entryPoints: { app: "web/main.tsx" },
    format: "esm",
    splitting: true,
    chunkNames: "parts/[name]-[hash]",
  }),
  build({ ...shared, conditions, entryPoints: { style: "web/styles/index.css", worker: "web/worker.ts" } }),
]);
