// Builds the page into dist/web, which the CLI's build copies beside its bundle.
import fs from "node:fs";
import { build } from "esbuild";

const outdir = "dist/web";
fs.rmSync(outdir, { recursive: true, force: true });
fs.cpSync("web/public", outdir, { recursive: true });
await build({
  entryPoints: { app: "web/main.tsx", style: "web/styles/index.css", worker: "web/worker.ts" },
  outdir,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: "chrome111",
  conditions: ["lyra-source"],
});
