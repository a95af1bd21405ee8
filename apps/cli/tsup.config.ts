import { defineConfig } from "tsup";

/** One folder with nothing else to install. Each `import()` becomes a chunk, so a command loads only what it uses. */
export default defineConfig({
  entry: ["src/lyra.ts"],
  format: "esm",
  target: "node22",
  clean: true,
  minify: true,
  removeNodeProtocol: false,
  // ssh2 tries for native add-ons, and works without them.
  external: ["cpu-features", /\.node$/],
  noExternal: [/^(?!cpu-features$)(?!.*\.node$)/],
  // What the CommonJS libraries inside expect to find.
  banner: { js: 'const require=process.getBuiltinModule?.("node:module").createRequire(import.meta.url);' },
  define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
  esbuildOptions(options) {
    options.conditions = ["lyra-source", "module"];
  },
});
