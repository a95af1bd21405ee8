import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import type { Options } from "tsup";

/** Puts the WebAssembly of each package beside the bundle, at two fifths of its size, where `readWasm` looks. */
export function withWasm(byPackage: Record<string, string[]>): NonNullable<Options["plugins"]>[number] {
  return {
    name: "with-wasm",
    buildEnd() {
      const params = { [constants.BROTLI_PARAM_QUALITY]: 6 };
      for (const [name, specifiers] of Object.entries(byPackage)) {
        const { resolve } = createRequire(path.resolve(`../../packages/${name}/package.json`));
        for (const specifier of specifiers) {
          const packed = brotliCompressSync(fs.readFileSync(resolve(specifier)), { params });
          fs.writeFileSync(path.join(this.options.outDir, `${path.basename(specifier)}.br`), packed);
        }
      }
    },
  };
}
