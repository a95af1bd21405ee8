import fs from "node:fs";
import { LyraError } from "@lyra/tool-schemas";
import { codeOf, isObject, jsonProblem } from "@lyra/tool-schemas/internal";

export type JsonObject = Record<string, unknown>;

/** A versioned JSON file that other processes may replace at any moment. */
export interface JsonFile<Value> {
  /** The checked value. It costs one `stat` while the file is unchanged. */
  read(): Value;
  /** As it is written, unchecked, so that a wrong field can be mended. */
  raw(): JsonObject;
  /** Replaces the file in one step. The caller checks the value and holds the lock. */
  write(value: JsonObject): void;
}

export function openJsonFile<Value>(file: string, version: number, check: (raw: JsonObject) => Value): JsonFile<Value> {
  let cached: { stamp: string; value: Value } | undefined;

  function raw(): JsonObject {
    const { version: written = version, ...value } = parse(file, textOf(file) || "{}");
    if (written === version) return value;
    const found = `${file} has "version": ${JSON.stringify(written)}, and this Lyra reads ${version}.`;
    throw new LyraError("failed", `${found} Update Lyra, or correct that field.`);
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
      fs.writeFileSync(`${real}.new`, `${JSON.stringify({ version, ...value }, null, 2)}\n`, {
        mode: 0o600,
        flush: true,
      });
      fs.renameSync(`${real}.new`, real);
      cached = undefined;
    },
  };
}

function textOf(file: string): string {
  try {
    // The decoder drops the byte order mark that some editors add.
    return fs.existsSync(file) ? new TextDecoder("utf-8", { fatal: true }).decode(fs.readFileSync(file)).trim() : "";
  } catch (cause) {
    const problem =
      cause instanceof TypeError
        ? "is not UTF-8 text. Save it as that"
        : `cannot be read (${codeOf(cause)}). Check its permissions`;
    throw new LyraError("failed", `${file} ${problem}, or move it aside to start afresh.`, { cause });
  }
}

function parse(file: string, text: string): JsonObject {
  let problem = "it must hold one { … } object";
  try {
    const value: unknown = JSON.parse(text);
    if (isObject(value)) return value;
  } catch (error) {
    problem = jsonProblem(error);
  }
  throw new LyraError("failed", `${file} is not valid JSON (${problem}). Mend it, or move it aside to start afresh.`);
}
