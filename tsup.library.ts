import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

type Manifest = { exports: Record<string, { "lyra-source": string }> };

const manifest: Manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** The build of every library: one entry point for each line of its `exports`. `tsc` adds the declarations. */
export default defineConfig({
  entry: [...Object.values(manifest.exports).map((target) => target["lyra-source"]), "!**/*.test.ts"],
  format: "esm",
  target: "node22",
  clean: true,
  removeNodeProtocol: false,
  esbuildOptions(options) {
    options.outbase = "src";
  },
});
