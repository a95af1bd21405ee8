import { defineConfig } from "tsup";
import { asCommonJs } from "./common-js.ts";
import { withNotices } from "./notices.ts";
import { withWasm } from "./wasm-files.ts";

/** One folder with nothing else to install. Each `import()` becomes a chunk, so a command loads only what it uses. */
export default defineConfig({
  entry: {
    lyra: "src/launcher.ts",
    "lyra-mcp": "src/lyra-mcp.ts",
    start: "src/lyra.ts",
    "cache-writer": "src/cache-writer.ts",
    "parser-process": "../../packages/documents/src/parser-process.ts",
    "script-worker": "../../packages/scripts/src/script-worker.ts",
  },
  format: "esm",
  target: "node22",
  clean: true,
  minify: true,
  // The page of `lyra serve`, which goes beside the bundle as `web/`.
  publicDir: "../android/dist",
  removeNodeProtocol: false,
  // ssh2 tries for native add-ons, and works without them.
  external: ["cpu-features", /\.node$/],
  noExternal: [/^(?!cpu-features$)(?!.*\.node$)/],
  plugins: [
    withNotices,
    withWasm({
      documents: [
        "@embedpdf/pdfium/pdfium.wasm",
        "@ironcalc/wasm/wasm_bg.wasm",
        "@cwasm/jpeg-turbo/jpeg-turbo.wasm",
        "@cornerstonejs/codec-libjpeg-turbo-8bit/wasm",
        "@jsquash/webp/codec/dec/webp_dec.wasm",
      ],
      scripts: ["quickjs-wasi/quickjs.wasm"],
    }),
    asCommonJs({
      packed: [
        "src/lyra.ts",
        "src/cache-writer.ts",
        "src/main.ts",
        "src/host.ts",
        "commands/run.ts",
        "commands/tool.ts",
        "view/plain-view.ts",
        "providers/openai-chat.ts",
      ],
    }),
  ],
  esbuildOptions(options) {
    options.conditions = ["lyra-source", "module"];
    options.alias = { "@modelcontextprotocol/server/_shims": "./mcp-shims.ts" };
  },
});
