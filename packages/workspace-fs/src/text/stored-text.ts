import fs from "node:fs";
import { MAX_TEXT_BYTES, readBytes } from "../disk/read.ts";
import { decodeText } from "./encoding.ts";

/** A file's text for a diff, or nothing if it is too large or not text. */
export async function textForDiff(real: string): Promise<string | undefined> {
  const stats = fs.lstatSync(real);
  if (!stats.isFile() || stats.size > MAX_TEXT_BYTES) return;
  return (await decodeText(readBytes(real, MAX_TEXT_BYTES)))?.text;
}
