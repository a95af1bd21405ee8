import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { BUNDLED, bundleFaults, declarationFaults, type Manifest } from "./scripts/library-checks.ts";

const manifest: Manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** The build of every library: one entry point for each line of its `exports`, and its declarations. */
export default defineConfig({
  entry: [...Object.values(manifest.exports).map((target) => target["lyra-source"]), "!**/*.test.ts"],
  format: "esm",
  target: "node22",
  clean: true,
  removeNodeProtocol: false,
  // No other package is inlined, declared or not: CommonJS inside an ES module cannot `require` anything.
  external: [new RegExp(`^(?![./]|src/|${BUNDLED}(/|$))`)],
  esbuildOptions(options) {
    options.outbase = "src";
  },
  esbuildPlugins: [
    {
      name: "check-bundle",
      setup(build) {
        build.onEnd(({ metafile }) => ({
          errors: (metafile ? bundleFaults(manifest, metafile) : []).map((text) => ({ text })),
        }));
      },
    },
  ],
  async onSuccess() {
    execFileSync("tsc", { stdio: "inherit" });
    const faults = declarationFaults(manifest, ".");
    if (faults.length > 0) throw new Error(faults.join("\n"));
  },
});
