import fs from "node:fs";
import { codeOf, decodeUtf8, isObject } from "@lyra/platform";
import { writeAtomicSync } from "@lyra/platform/atomic-write";
import { LyraError, say } from "@lyra/tool-schemas";
import { parseCommented, rewriteCommented } from "./commented-json.ts";

export type JsonObject = Record<string, unknown>;

/** A versioned JSON file that other processes may replace at any moment. */
export interface JsonFile<Value> {
  /** The checked value. It costs one `stat` while the file is unchanged. */
  read(): Value;
  /** As it is written, unchecked, so that a wrong field can be mended. */
  raw(): JsonObject;
  /** Replaces the file in one step, and keeps its comments. The caller checks the value and holds the lock. */
  write(value: JsonObject): void;
}

export function openJsonFile<Value>(file: string, version: number, check: (raw: JsonObject) => Value): JsonFile<Value> {
  let cached: { stamp: string; value: Value } | undefined;

  function raw(): JsonObject {
    const { version: written = version, ...value } = parse(file, textOf(file) || "{}");
    if (written === version) return value;
    const found = say`${file} has "version": ${JSON.stringify(written)}, and this Lyra reads ${version}.`;
    throw new LyraError("failed", say`${found} Update Lyra, or correct that field.`);
  }

  return {
    raw,
    read() {
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      const stamp = stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
      if (cached?.stamp !== stamp) cached = { stamp, value: check(raw()) };
      return cached.value;
    },
    write(value) {
      const real = fs.existsSync(file) ? fs.realpathSync(file) : file;
      const [before, after] = [textOf(file), { version, ...value }];
      const text = isCommented(before) ? rewriteCommented(before, after) : JSON.stringify(after, null, 2);
      writeAtomicSync(real, text + (text.includes("\r\n") ? "\r\n" : "\n"));
      cached = undefined;
    },
  };
}

function textOf(file: string): string {
  try {
    return fs.existsSync(file) ? decodeUtf8(fs.readFileSync(file), { fatal: true }).trim() : "";
  } catch (cause) {
    const problem =
      cause instanceof TypeError
        ? say`is not UTF-8 text. Save it as that`
        : say`cannot be read (${codeOf(cause)}). Check its permissions`;
    throw new LyraError("failed", say`${file} ${problem}, or move it aside to start afresh.`, { cause });
  }
}

/** Most files are plain JSON, which costs a start nothing to read. */
function asPlain(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isCommented(text: string): boolean {
  try {
    return asPlain(text) === undefined && isObject(parseCommented(text));
  } catch {
    return false;
  }
}

function parse(file: string, text: string): JsonObject {
  let problem = say`it must hold one { … } object`;
  try {
    const value = asPlain(text) ?? parseCommented(text);
    if (isObject(value)) return value;
  } catch (error) {
    // The parser's own message would quote the text, and that may hold a key.
    const { line, column } = error as { line?: number; column?: number };
    problem = line ? say`at line ${line}, column ${column}` : say`it ends too soon`;
  }
  throw new LyraError(
    "failed",
    say`${file} is not valid JSON (${problem}). Mend it, or move it aside to start afresh.`,
  );
}
