import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { codeOf, diskSpace } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { isStamp, MAX_TEXT_BYTES, MIB, readBytes, type State, stampOf, stateOfBytes } from "../disk/read.ts";
import { copyFile } from "../disk/write.ts";
import type { Step } from "./record.ts";

const KIB = 1024;
const [LEAST_CAP, MOST_CAP] = [256 * MIB, 4096 * MIB];
/** Left free for the record itself and for the audit log. */
const MARGIN = 256 * KIB;

/** The old contents of files, each kept once, and the account of the space that undo takes. */
export interface Copies {
  folder: string;
  cap(): number;
  free(): number;
  used(): number;
  setUsed(bytes: number): void;
  spend(bytes: number): void;
  /** Gives the fields by which a step finds the copy. */
  keep(file: string, signal?: AbortSignal): Promise<Pick<Step, "before" | "copy">>;
  /** Removes the copy of a large file. */
  discard(copy: string): void;
  /** The caller must `spend` what was `added`. */
  keepBytes(bytes: Buffer): { state: State; added: number };
  /** Runs `remove`, which may take copies that another process has made and not yet put on record. */
  clearing(remove: () => void): void;
  /** Call it before copying, and what it gives once the copies are on record. That throws if they may be gone. */
  guard(): () => void;
  /** Where the content before this step is, if it was kept. */
  fileOf(step: Pick<Step, "before" | "copy">): string | undefined;
}

export function copyName({ before, copy }: Pick<Step, "before" | "copy">): string | undefined {
  return copy ?? (before.startsWith("file:") && !isStamp(before) ? before.slice("file:".length) : undefined);
}

export const inBlocks = (bytes: number): number => Math.ceil(bytes / KIB) * KIB;

export function createCopies(history: string, maxBytes: () => number | undefined): Copies {
  const folder = path.join(history, "copies");
  // Its length is the space in use, in KiB: a counter to which any process can add in one atomic call.
  const usageFile = path.join(history, "usage");
  const used = (): number => (fs.statSync(usageFile, { throwIfNoEntry: false })?.size ?? 0) * KIB;
  const spend = (bytes: number): void =>
    void attempt(() => fs.appendFileSync(usageFile, Buffer.alloc(inBlocks(bytes) / KIB), { mode: 0o600 }));
  // Its length grows as each clearing begins and ends.
  const clearedFile = path.join(history, "cleared");
  const clearings = (): number => attempt(() => fs.statSync(clearedFile, { throwIfNoEntry: false }))?.size ?? 0;
  const makeFolder = (): unknown => fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const free = (): number => Math.max(0, diskSpace(history).free - MARGIN);

  function keepBytes(bytes: Buffer, again = false): { state: State; added: number } {
    const state = stateOfBytes(bytes);
    const file = `${folder}/${state.slice("file:".length)}`;
    // A copy that a kill cut short is written again.
    if (fs.statSync(file, { throwIfNoEntry: false })?.size === bytes.length) return { state, added: 0 };
    try {
      fs.writeFileSync(file, bytes, { mode: 0o600 });
    } catch (error) {
      if (codeOf(error) === "ENOENT" && !again) {
        makeFolder();
        return keepBytes(bytes, true);
      }
      attempt(() => fs.unlinkSync(file));
      throw error;
    }
    return { state, added: inBlocks(bytes.length) };
  }

  return {
    folder,
    free,
    used,
    spend,
    keepBytes,
    clearing(remove) {
      const mark = (): void => void attempt(() => fs.appendFileSync(clearedFile, ".", { mode: 0o600 }));
      mark();
      try {
        remove();
      } finally {
        mark();
      }
    },
    guard() {
      const before = clearings();
      return () => {
        if (clearings() !== before)
          throw new LyraError("conflict", say`Not done: undo was cleared while its copies were being made. Ask again.`);
      };
    },
    discard(copy) {
      const file = `${folder}/${copy}`;
      const size = attempt(() => fs.lstatSync(file).size) ?? 0;
      attempt(() => fs.unlinkSync(file));
      if (size > 0) attempt(() => fs.truncateSync(usageFile, Math.max(0, used() - inBlocks(size)) / KIB));
    },
    cap: () => maxBytes() ?? Math.min(MOST_CAP, Math.max(LEAST_CAP, (free() + used()) / 10)),
    setUsed: (bytes) => fs.truncateSync(usageFile, inBlocks(bytes) / KIB),
    async keep(file, signal) {
      const { size, mtimeMs } = fs.lstatSync(file);
      if (size <= MAX_TEXT_BYTES) {
        const { state, added } = keepBytes(readBytes(file, MAX_TEXT_BYTES));
        if (added > 0) spend(added);
        return { before: state };
      }
      const copy = randomUUID();
      makeFolder();
      await copyFile(file, `${folder}/${copy}`, signal).catch((error: unknown) => {
        fs.rmSync(`${folder}/${copy}`, { force: true });
        throw error;
      });
      spend(size);
      return { before: stampOf(size, mtimeMs), copy };
    },
    fileOf(step) {
      const name = copyName(step);
      return name && path.join(folder, name);
    },
  };
}
