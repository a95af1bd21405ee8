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
}

let loading: Promise<Pdfium> | undefined;

async function load(): Promise<Pdfium> {
  const api = await init({ wasmBinary: wasmBytes("@embedpdf/pdfium/pdfium.wasm") } as never);
  api.PDFiumExt_Init();
  const { malloc, free } = api.pdfium.wasmExports;
  const heap = (): Buffer => Buffer.from((api.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8.buffer);
  function text(fill: (address: number, bytes: number) => number): string {
    const size = fill(0, 0);
    if (size <= 2) return "";
    const address = malloc(size);
    fill(address, size);
    const result = heap().toString("utf16le", address, address + size - 2);
    free(address);
    return result;
  }
  return { ...api, heap, allocate: malloc, free, text };
}

/** One instance serves the process, which is replaced after any failure. */
export function openPdfium(): Promise<Pdfium> {
  loading ??= load();
  return loading;
}
