#!/usr/bin/env node
// `lyra mcp serve` under a name of its own. It runs the bundle's first file, which lies beside it.
import { createRequire } from "node:module";

process.argv.splice(2, 0, "mcp", "serve");
createRequire(import.meta.filename)("./lyra.js");
