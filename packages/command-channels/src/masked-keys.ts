import fs from "node:fs";
import path from "node:path";
import type { SecretGuard } from "@lyra/tool-schemas";

const LARGEST_FILE = 16 << 20;
const LARGEST_SOURCE = 1 << 20;
const MOST_FILES = 200;

function textsOf(files: Iterable<string>, largest: number): Map<string, string> {
  const texts = new Map<string, string>();
  for (const file of files) {
    try {
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      if (stats?.isFile() && stats.size <= largest) texts.set(file, fs.readFileSync(file, "utf8"));
    } catch {
      // What cannot be read here, the script cannot read either.
    }
    if (texts.size >= MOST_FILES) break;
  }
  return texts;
}

/**
 * What a script will write cannot be worked out. So it is refused if it, or a file that it names, holds the mask, and
 * either of them names a file that holds a real key.
 */
export function refuseMaskOverKey(script: string, named: string[], cwd: string, guard: SecretGuard): void {
  const mentioned = (text: string): string[] =>
    [...new Set(text.match(/[^\s'"`;|&<>()=,:]+/g))].map((word) => path.resolve(cwd, word));
  const files = new Set([...named, ...mentioned(script)]);
  const texts = textsOf(files, LARGEST_SOURCE).set("", script);
  const sources = [...texts].filter(([, text]) => guard.holdsMask(text));
  for (const [source, masked] of sources) {
    const targets = textsOf(new Set([...files, ...mentioned(masked)]), LARGEST_FILE);
    for (const [file, text] of targets) if (file !== source) guard.refuseLoss(text, masked, file);
  }
}
