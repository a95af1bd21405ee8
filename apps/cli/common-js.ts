import fs from "node:fs";
import path from "node:path";
import { transform } from "esbuild";
import type { Options } from "tsup";

const FILE_URL = 'const __fileUrl=require("node:url").pathToFileURL(__filename).href;';

/** Converts each chunk to CommonJS, for `src/chunk-loader.ts`. esbuild itself can split only ES modules. */
export const asCommonJs: NonNullable<Options["plugins"]>[number] = {
  name: "as-common-js",
  async renderChunk(source) {
    const { code } = await transform(source, {
      format: "cjs",
      platform: "node",
      minify: Boolean(this.options.minify),
      supported: { "dynamic-import": false },
      banner: `"use strict";${source.includes("import.meta.url") ? FILE_URL : ""}`,
      define: {
        "import.meta.url": "__fileUrl",
        "import.meta.dirname": "__dirname",
        "import.meta.filename": "__filename",
      },
    });
    return { code };
  },
  buildEnd() {
    fs.writeFileSync(path.join(this.options.outDir, "package.json"), '{ "type": "commonjs" }\n');
  },
};
