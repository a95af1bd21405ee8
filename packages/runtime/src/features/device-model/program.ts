import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { findProgram } from "@lyra/platform/termux";
import { LyraError, type Progress, say } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import type { Environment } from "../../kernel/places.ts";

const KEPT_OUTPUT = 600;

/** Termux's packages are built against its newest libraries, and installing one does not bring those. */
export const LINK_ADVICE = {
  when: /CANNOT LINK EXECUTABLE/,
  text: say`llama-server cannot start (CANNOT LINK EXECUTABLE), as Termux's libraries are older than it. Run: pkg upgrade`,
};

export interface WorkOptions {
  signal?: AbortSignal;
  /** Each step has its own `message`. */
  onProgress?(progress: Progress): void;
}

export const findServer = (core: Core): string | undefined =>
  findProgram(core.env, "llama-server", core.dataPath("llama.cpp", "bin"));

/** It comes with `llama-server`, so it is also looked for beside that. */
export function findQuantizer(core: Core): string {
  const server = findServer(core);
  const program = findProgram(core.env, "llama-quantize", ...(server ? [path.dirname(fs.realpathSync(server))] : []));
  if (program) return program;
  throw new LyraError(
    "unavailable",
    say`This model must be quantised, and llama.cpp's llama-quantize is missing. Put it on the PATH, or name a GGUF model.`,
  );
}

/** Gives nothing if the program succeeds, or else the end of what it said. */
export async function runProgram(
  [program, ...args]: [string, ...string[]],
  options: { env: Environment; signal?: AbortSignal; cwd?: string },
  onOutput: (output: string) => void,
): Promise<string | undefined> {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let said = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (output: string) => {
      said = (said + output).slice(-KEPT_OUTPUT);
      onOutput(output);
    });
  }
  const [code] = await once(child, "close");
  return code === 0 ? undefined : said.trim();
}
