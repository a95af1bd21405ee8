import fs from "node:fs";
import path from "node:path";
import { diskSpace, formatBytes } from "@lyra/platform";
import { writeAtomic } from "@lyra/platform/atomic-write";
import { tryLock } from "@lyra/platform/lock";
import { LyraError, say } from "@lyra/tool-schemas";
import { downloadToFile } from "@lyra/web-research";
import type { Environment } from "../../kernel/places.ts";
import { convertToGguf } from "./convert/convert.ts";
import type { HubModel } from "./hub.ts";
import { runProgram, type WorkOptions } from "./program.ts";

const sizeOf = (file: string): number => fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;

const partsOf = ({ weights }: HubModel, file: string): string[] =>
  weights.map((_, index) => `${file}.part${index || ""}`);

/** Throws unless the disk can hold the rest of the download and, beside it, what it is converted to. */
export function requireRoom(model: HubModel, file: string): void {
  const had = partsOf(model, file).reduce((sum, part) => sum + sizeOf(part), sizeOf(`${file}.bf16`));
  const needed = model.bytes * (model.conversion ? 2 : 1) - had;
  const folder = path.dirname(file);
  const { free } = diskSpace(folder);
  if (needed <= free) return;
  throw new LyraError(
    "too_large",
    say`${model.repository} needs ${formatBytes(needed)} in ${folder}, where ${formatBytes(free)} is free. Make room, or name a smaller model.`,
  );
}

/**
 * Brings a model to `file`, which appears only when it is whole. What a stopped download or conversion had got is kept
 * for the next. `quantizer` gives the path of `llama-quantize`.
 */
export async function downloadModel(
  { env, quantizer }: { env: Environment; quantizer(): string },
  model: HubModel,
  file: string,
  { signal, onProgress }: WorkOptions,
): Promise<void> {
  const parts = partsOf(model, file);
  const converted = `${file}.bf16`;

  async function download(): Promise<void> {
    let before = 0;
    for (const [index, { url, sha256, bytes }] of model.weights.entries()) {
      await downloadToFile(url, parts[index] as string, {
        ...{ env, sha256, signal, resume: true },
        onProgress: ({ done = 0 }) =>
          onProgress?.({ message: "Downloading", unit: "bytes", done: before + done, total: model.bytes }),
      });
      before += bytes;
    }
  }

  async function convert({ description, type }: NonNullable<HubModel["conversion"]>): Promise<void> {
    const program = quantizer();
    if (!fs.existsSync(converted)) {
      await download();
      await writeAtomic(converted, (to) =>
        convertToGguf(
          { from: parts, to, description },
          { signal, onProgress: (progress) => onProgress?.({ ...progress, message: "Converting" }) },
        ),
      );
    }
    for (const part of parts) fs.rmSync(part, { force: true });
    await writeAtomic(file, async (to) => {
      const failure = await runProgram([program, converted, to, type], { env, signal }, (output) => {
        const [, done, total] = /\[ *(\d+)\/ *(\d+)\]/.exec(output) ?? [];
        if (total) onProgress?.({ message: "Quantising", done: Number(done), total: Number(total) });
      });
      if (failure !== undefined) {
        throw new LyraError("failed", say`llama-quantize failed. Update llama.cpp, or name a GGUF model.\n${failure}`);
      }
    });
    fs.rmSync(converted);
  }

  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  // Two downloads into one file would each see a right checksum, and leave it spoilt.
  const release = tryLock(path.join(path.dirname(file), ".lock"));
  if (!release)
    throw new LyraError("conflict", say`Another Lyra is already downloading this model. Wait for it, or stop it.`);
  try {
    if (model.conversion) return await convert(model.conversion);
    await download();
    fs.renameSync(parts[0] as string, file);
  } finally {
    release();
  }
}
