import fs from "node:fs";
import path from "node:path";
import { sweep, temporaryIn } from "@lyra/platform/atomic-write";
import { missingParents } from "../scope/paths.ts";
import { attempt } from "./failures.ts";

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
