import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { codeOf } from "@lyra/platform";
import { missingParents } from "../scope/paths.ts";
import { attempt } from "./failures.ts";

const TEMPORARY = /^\.lyra-(\d+)-[\da-f]{8}\.tmp$/;

export const isTemporary = (name: string): boolean => TEMPORARY.test(name);

export const temporaryIn = (folder: string): string =>
  path.join(folder, `.lyra-${process.pid}-${randomUUID().slice(0, 8)}.tmp`);

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Removes the temporary files that killed processes left in a folder. */
export function sweep(folder: string): void {
  for (const name of attempt(() => fs.readdirSync(folder)) ?? []) {
    const pid = TEMPORARY.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) attempt(() => fs.rmSync(path.join(folder, name), { recursive: true }));
  }
}

/**
 * Lends `work` a free path from which a rename to `target` is atomic, and clears it if `work` fails. It lies in the
 * nearest folder that exists, so that no folder is made for a file that never arrives.
 */
export async function withTemporary<T>(
  target: string,
  work: (temporary: string) => Promise<T>,
  swept = new Set<string>(),
): Promise<T> {
  const folder = path.dirname(missingParents(target)[0] ?? target);
  if (!swept.has(folder)) sweep(folder);
  swept.add(folder);
  const temporary = temporaryIn(folder);
  try {
    return await work(temporary);
  } catch (error) {
    attempt(() => fs.rmSync(temporary, { recursive: true, force: true }));
    throw error;
  }
}
