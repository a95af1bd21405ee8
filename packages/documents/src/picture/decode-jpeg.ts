// libjpeg-turbo through its own C interface, since no JavaScript wrapper lets it decode at a smaller size.
import { instantiate, wasmModule } from "../wasm.ts";
import type { Rgb } from "./pixels.ts";

const [RGB, CMYK] = [0, 11];
const FIRST_INK_SPACE = 3;

type Call = (...numbers: number[]) => number;
type TurboJpeg = Record<"malloc" | "tjInitDecompress" | "tjDecompressHeader3" | "tjDecompress2", Call> & {
  memory: { buffer: ArrayBuffer };
};

/** A new one for each picture, so there is nothing to free. */
function newDecoder(): TurboJpeg {
  const fail = (): never => {
    throw new Error("not a JPEG that can be decoded");
  };
  const system = { environ_get: fail, proc_exit: fail, fd_close: fail, fd_seek: fail, fd_write: fail };
  return instantiate(wasmModule("@cwasm/jpeg-turbo/jpeg-turbo.wasm"), {
    env: { setjmp: () => 0, longjmp: fail },
    wasi_snapshot_preview1: { ...system, environ_sizes_get: () => 0 },
  }) as TurboJpeg;
}

/** Adobe's programs, which write nearly all such files, store each ink inverted. */
function fromInks(inks: Uint8Array): Uint8Array {
  for (let from = 0, to = 0; from < inks.length; from += 4) {
    const black = (inks[from + 3] as number) / 255;
    for (let ink = 0; ink < 3; ink++) inks[to++] = (inks[from + ink] as number) * black;
  }
  return inks.subarray(0, (inks.length / 4) * 3);
}

export const eighthsFor = (scale: number): number => Math.min(8, Math.ceil(8 * scale));

/** Decodes at the fewest eighths of the full size that reach `scale`. */
export function decodeJpeg(bytes: Buffer, full: Omit<Rgb, "rgb">, scale = 1): Rgb & { isFlawed: boolean } {
  const turbo = newDecoder();
  const eighths = eighthsFor(scale);
  const [width, height] = [Math.ceil((full.width * eighths) / 8), Math.ceil((full.height * eighths) / 8)];
  const [input, facts, output] = [turbo.malloc(bytes.length), turbo.malloc(16), turbo.malloc(width * height * 4)];
  new Uint8Array(turbo.memory.buffer).set(bytes, input);
  const handle = turbo.tjInitDecompress();
  turbo.tjDecompressHeader3(handle, input, bytes.length, facts, facts + 4, facts + 8, facts + 12);
  const isInk = new DataView(turbo.memory.buffer).getInt32(facts + 12, true) >= FIRST_INK_SPACE;
  const pitch = width * (isInk ? 4 : 3);
  // An error throws. A status is a warning, after which all that could be decoded is there.
  const status = turbo.tjDecompress2(handle, input, bytes.length, output, width, pitch, height, isInk ? CMYK : RGB, 0);
  const data = new Uint8Array(turbo.memory.buffer, output, pitch * height);
  return { width, height, rgb: isInk ? fromInks(data) : data, isFlawed: status !== 0 };
}
