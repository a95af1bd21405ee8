import { buffer } from "node:stream/consumers";
import yazl from "yazl";
import { withZip } from "../src/kernel/backup/zip.ts";

/** A zip of `files`. Objects are written as JSON. */
export function zipOf(files: Record<string, string | Buffer | object>, options: Partial<yazl.Options> = {}) {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    zip.addBuffer(Buffer.from(isRaw ? content : JSON.stringify(content)), name, options);
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** The text of each file in a zip. */
export const unzip = (file: string): Promise<Record<string, string>> =>
  withZip(file, file, async (files) =>
    Object.fromEntries(await Promise.all(files.map(async ({ name, read }) => [name, String(await buffer(read()))]))),
  );

/** Changes bytes in place, as no zip library would. */
export const patched = (zip: Buffer, from: string, to: string) =>
  Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");
