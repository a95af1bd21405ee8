import fs from "node:fs";
import path from "node:path";
import { transform } from "esbuild";
import type { Options } from "tsup";
import { PACK, wrapChunk } from "./src/chunk-loader.ts";

const FILE_URL = 'const __fileUrl=require("node:url").pathToFileURL(__filename).href;';

interface Chunk {
  code: string;
  /** The source file, for a chunk that stands for an entry or an `import()`. */
  entry?: string;
  /** The names of the chunks that it needs at once. */
  needs: string[];
}

/**
 * esbuild's own conversion defines two getters for each export, one by one, which every start and call would pay for.
 * It is for shared chunks only: Node's `import()`, which starts the service, cannot find names in this form.
 */
function withPlainExports(source: string): string {
  return source.replace(/export\{([\w$ ,]+)\};\s*$/, (_, list: string) => {
    const getters = list.split(",").map((item) => {
      const [local, name = local] = item.split(" as ");
      return `get ${name}(){return ${local}}`;
    });
    return `;module["exports"]={__esModule:true,${getters.join(",")}};`;
  });
}

/**
 * One character past ASCII would make V8 decode the whole pack and hold it in two bytes a character. esbuild escapes
 * those in strings, and leaves those in regular expressions and their `String.raw` parts, where an escape means the same.
 */
function inAscii(code: string): string {
  return code.replace(/(\\*)([\x80-\uffff])/g, (_, slashes: string, character: string) => {
    if (slashes.length % 2) throw new Error(`Remove the backslash before ${character}, which needs none.`);
    return `${slashes}\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

function packOf(chunks: Map<string, Chunk>, entries: string[]): string {
  const names = new Set<string>();
  for (const wanted of entries) {
    const found = [...chunks].find(([, { entry }]) => entry?.endsWith(wanted));
    if (!found) throw new Error(`${wanted} is not loaded with import(). Correct the list in tsup.config.ts.`);
    names.add(found[0]);
  }
  for (const name of names) for (const needed of chunks.get(name)?.needs ?? []) names.add(needed);
  const packed = [...chunks].filter(([name]) => names.has(name)).sort();
  return `({${packed.map(([name, { code }]) => `"${name}":${wrapChunk(inAscii(code))}`).join(",")}})`;
}

/**
 * Converts each chunk to CommonJS for `src/chunk-loader.ts`, since esbuild can split only ES modules. The `packed`
 * source files, with all that they import, also go into the loader's pack.
 */
export function asCommonJs({ packed }: { packed: string[] }): NonNullable<Options["plugins"]>[number] {
  const chunks = new Map<string, Chunk>();
  return {
    name: "as-common-js",
    async renderChunk(source, { path: file, entryPoint, imports = [] }) {
      const { code } = await transform(entryPoint ? source : withPlainExports(source), {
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
      const needs = imports.filter(({ kind }) => kind === "import-statement").map((each) => path.basename(each.path));
      chunks.set(path.basename(file), { code, entry: entryPoint, needs });
      return { code };
    },
    buildEnd() {
      fs.writeFileSync(path.join(this.options.outDir, PACK), packOf(chunks, packed));
      fs.writeFileSync(path.join(this.options.outDir, "package.json"), '{ "type": "commonjs" }\n');
    },
  };
}
