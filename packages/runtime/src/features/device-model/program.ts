import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { LyraError } from "@lyra/tool-schemas";
import { shellQuote } from "@lyra/tool-schemas/internal";
import type { Core } from "../../kernel/core.ts";
import type { WorkOptions } from "./download.ts";

const KEPT_OUTPUT = 600;

function findProgram({ env }: Core, name: string, ...more: string[]): string | undefined {
  // A relative folder would be looked up in the workspace, which other apps can write.
  const folders = [...(env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute), ...more];
  return folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

export const findServer = (core: Core): string | undefined =>
  findProgram(core, "llama-server", core.dataPath("llama.cpp", "bin"));

function installer(core: Core): [string, ...string[]] {
  if (core.places().termux) return ["pkg", "install", "-y", "llama-cpp"];
  if (findProgram(core, "brew")) return ["brew", "install", "llama.cpp"];
  const conda = ["micromamba", "mamba", "conda"].find((name) => findProgram(core, name));
  const channel = ["--override-channels", "-c", "conda-forge"];
  if (conda) return [conda, "create", "-y", "-p", core.dataPath("llama.cpp"), ...channel, "llama.cpp"];
  throw new LyraError(
    "unavailable",
    "llama-server is missing, and so are Homebrew and conda, which could install it. Get it from https://github.com/ggml-org/llama.cpp/releases and put it on the PATH.",
  );
}

/** The command that installs llama.cpp here. Throws if there is no package manager to do it. */
export const installCommand = (core: Core): string => installer(core).map(shellQuote).join(" ");

export async function installServer(core: Core, { signal, onProgress }: WorkOptions): Promise<void> {
  const [name, ...args] = installer(core);
  const child = spawn(findProgram(core, name) ?? name, args, {
    env: core.env,
    stdio: ["ignore", "pipe", "pipe"],
    signal,
  });
  let said = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (output: string) => {
      said = (said + output).slice(-KEPT_OUTPUT);
      onProgress?.({ message: "Installing llama.cpp", output });
    });
  }
  const [code] = await once(child, "close");
  if (code === 0 && findServer(core)) return;
  const command = installCommand(core);
  throw new LyraError("failed", `llama-server was not installed. Run this yourself: ${command}\n${said.trim()}`);
}
