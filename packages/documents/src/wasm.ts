// This file stays at the root of src/, as its code does in the builds.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { brotliDecompressSync } from "node:zlib";

/** A dependency's WebAssembly, such as `x/y.wasm`. A bundle carries it beside its code instead, as `y.wasm.br`. */
export function wasmBytes(specifier: string): Buffer<ArrayBuffer> {
  const packed = path.join(import.meta.dirname, `${path.basename(specifier)}.br`);
  if (fs.existsSync(packed)) return brotliDecompressSync(fs.readFileSync(packed), { chunkSize: 1 << 20 });
  return fs.readFileSync(createRequire(import.meta.url).resolve(specifier));
}

// TypeScript describes it only together with the DOM.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

const modules = new Map<string, object>();

/** As `wasmBytes`, compiled once. */
export function wasmModule(specifier: string): object {
  const module = modules.get(specifier) ?? new WebAssembly.Module(wasmBytes(specifier));
  modules.set(specifier, module);
  return module;
}

/** What a new instance of a module exports. */
export const instantiate = (module: object, imports: object): unknown =>
  new WebAssembly.Instance(module, imports).exports;
