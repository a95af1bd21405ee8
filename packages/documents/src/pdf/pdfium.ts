import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { wasmBytes } from "../wasm.ts";

/** PDFium's C interface, and the means to pass it memory. */
export interface Pdfium extends WrappedPdfiumModule {
  /** Asked anew each time, since it moves when it grows. */
  heap(): Buffer;
  allocate(bytes: number): number;
  free(address: number): void;
  /** The result of a function that fills a buffer with UTF-16, and gives the bytes that it needs. */
  text(fill: (address: number, bytes: number) => number): string;
  /** The bytes of a function that fills a buffer, and gives the size that it needs. */
  bytes(fill: (address: number, bytes: number) => number): Buffer;
  /** Calls a function that takes UTF-16. */
  withText<Result>(text: string, use: (address: number) => Result): Result;
  /** Room for eight results of a call, which the views give until the next call. */
  out: number;
  floats(): Float32Array;
  doubles(): Float64Array;
  integers(): Int32Array;
  /** The same functions without their wrappers, which cost more than the calls. For numbers only. */
  raw: Record<keyof WrappedPdfiumModule, (...values: number[]) => number>;
}

let loading: Promise<Pdfium> | undefined;

async function load(): Promise<Pdfium> {
  const api = await init({ wasmBinary: wasmBytes("@embedpdf/pdfium/pdfium.wasm") } as never);
  api.PDFiumExt_Init();
  const { malloc, free } = api.pdfium.wasmExports;
  const heap = (): Buffer => Buffer.from((api.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8.buffer);
  function bytes(fill: (address: number, bytes: number) => number): Buffer {
    const size = fill(0, 0);
    if (size <= 0) return Buffer.alloc(0);
    const address = malloc(size);
    fill(address, size);
    const result = Buffer.from(heap().subarray(address, address + size));
    free(address);
    return result;
  }
  function withText<Result>(text: string, use: (address: number) => Result): Result {
    const address = malloc(text.length * 2 + 2);
    heap().write(`${text}\0`, address, "utf16le");
    const result = use(address);
    free(address);
    return result;
  }
  const out = malloc(64);
  function view<View extends { length: number }>(Kind: new (memory: ArrayBuffer, at: number, length: number) => View) {
    let made: View | undefined;
    return (): View => {
      // A view is emptied when the memory grows.
      if (!made?.length) made = new Kind(heap().buffer as ArrayBuffer, out, 8);
      return made;
    };
  }
  return {
    ...api,
    heap,
    allocate: malloc,
    free,
    bytes,
    text: (fill) => bytes(fill).toString("utf16le").slice(0, -1),
    withText,
    out,
    floats: view(Float32Array),
    doubles: view(Float64Array),
    integers: view(Int32Array),
    raw: api.pdfium.wasmExports as never,
  };
}

/** One instance serves the process, which is replaced after any failure. */
export function openPdfium(): Promise<Pdfium> {
  loading ??= load();
  return loading;
}
