// This file stays at the root of src/, as its code does in the builds.
import { readWasm } from "@lyra/platform/wasm";

/** A dependency's WebAssembly, such as `x/y.wasm`. */
export const wasmBytes = (specifier: string): Buffer<ArrayBuffer> => readWasm(specifier, import.meta.filename);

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
