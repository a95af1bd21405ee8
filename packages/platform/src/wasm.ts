import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { brotliDecompressSync } from "node:zlib";

/**
 * A dependency's WebAssembly, such as `x/y.wasm`, as the file `importer` would find it. A bundle carries it beside its
 * code instead, as `y.wasm.br`.
 */
export function readWasm(specifier: string, importer: string): Buffer<ArrayBuffer> {
  const packed = path.join(path.dirname(importer), `${path.basename(specifier)}.br`);
  if (fs.existsSync(packed)) return brotliDecompressSync(fs.readFileSync(packed), { chunkSize: 1 << 20 });
  return fs.readFileSync(createRequire(importer).resolve(specifier));
}
