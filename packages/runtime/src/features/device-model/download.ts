import fs from "node:fs";
import path from "node:path";
import { LyraError, type Progress } from "@lyra/tool-schemas";
import { formatBytes } from "@lyra/tool-schemas/internal";
import { downloadToFile } from "@lyra/web-research";
import type { Environment } from "../../kernel/places.ts";
import { isAlive } from "../../kernel/store/process-alive.ts";
import { convertToGguf } from "./convert/convert.ts";
import { q8Bytes } from "./convert/numbers.ts";
import type { HubModel } from "./hub.ts";

export interface WorkOptions {
  signal?: AbortSignal;
  /** Each step has its own `message`. */
  onProgress?(progress: Progress): void;
}

const sizeOf = (file: string): number => fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** The size of the finished file. */
export const keptBytes = ({ bytes, description }: HubModel): number =>
  description ? Math.round(q8Bytes(bytes / 2)) : bytes;

/** Throws unless the disk can hold the rest of the download and, beside it, what it is converted to. */
export function requireRoom(model: HubModel, file: string): void {
  const needed = model.bytes - sizeOf(`${file}.part`) + (model.description ? keptBytes(model) : 0);
  let folder = path.dirname(file);
  while (!fs.existsSync(folder)) folder = path.dirname(folder);
  const { bavail, bsize, blocks } = fs.statfsSync(folder);
  if (blocks === 0 || needed <= bavail * bsize) return;
  throw new LyraError(
    "too_large",
    `${model.repository} needs ${formatBytes(needed)} in ${folder}, where ${formatBytes(bavail * bsize)} is free. Make room, or name a smaller model.`,
  );
}

/** Two downloads into one file would each see a right checksum, and leave it spoilt. */
function claim(lock: string): void {
  const holder = sizeOf(lock) && Number(fs.readFileSync(lock, "utf8"));
  if (holder && isAlive(holder)) {
    throw new LyraError("conflict", `Process ${holder} is already downloading this model. Wait for it, or stop it.`);
  }
  if (fs.existsSync(lock)) fs.rmSync(lock);
  fs.writeFileSync(lock, String(process.pid), { flag: "wx" });
}

/** Brings a model to `file`, which appears only when it is whole. What a stopped download had got is kept for the next. */
export async function downloadModel(env: Environment, model: HubModel, file: string, work: WorkOptions): Promise<void> {
  const { url, sha256, description } = model;
  const [part, converted, lock] = [`${file}.part`, `${file}.new`, `${file}.lock`];
  const step = (message: string): WorkOptions => ({
    signal: work.signal,
    onProgress: (progress) => work.onProgress?.({ ...progress, message }),
  });
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  claim(lock);
  try {
    await downloadToFile(url, part, { env, sha256, resume: true, ...step("Downloading") });
    if (description) await convertToGguf({ from: part, to: converted, description }, step("Converting"));
    fs.renameSync(description ? converted : part, file);
    fs.rmSync(part, { force: true });
  } finally {
    for (const leftover of [converted, lock]) fs.rmSync(leftover, { force: true });
  }
}
