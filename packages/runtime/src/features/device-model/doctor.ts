import fs from "node:fs";
import { hint, say, told } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import type { Finding } from "../../kernel/finding.ts";
import { OFFICIAL_BUILDS, TERMUX_BUILD_TOOLS } from "./install.ts";
import { findServer, LINK_ADVICE, runProgram } from "./program.ts";

const name = "llama.cpp";
const CHECK_MS = 20_000;
const CPU_INFO = "/proc/cpuinfo";
// Vector instructions, or a graphics processor.
const FAST = /\b(AVX2|NEON|RISCV_V|VSX) = 1|\b(CUDA|ROCm|Metal|MTL) :/;

/** Whether this is a phone whose processor has Arm's dot product, or may have, and the build does not use it. */
function missesDotProduct(core: Core, features: string): boolean {
  if (!core.places().termux || !features.includes("NEON = 1") || features.includes("DOTPROD = 1")) return false;
  const listed = fs.existsSync(CPU_INFO) ? /^Features\s*:.*/m.exec(fs.readFileSync(CPU_INFO, "utf8"))?.[0] : undefined;
  return listed?.includes("asimddp") ?? true;
}

/** Whether `llama-server`, if there is one, starts, and whether it was built to be fast. */
export async function* tryServer(core: Core): AsyncIterable<Finding> {
  const program = findServer(core);
  if (!program) return;
  let said = "";
  // It lists what it was built with before it finds that there is no model.
  const flags = ["--verbose", "-m", "/dev/null", "--host", "127.0.0.1", "--port", "0"];
  const options = { env: core.agentEnv(), signal: AbortSignal.timeout(CHECK_MS) };
  await runProgram([program, ...flags], options, (output) => {
    said += output;
  }).catch(() => {});
  const features = /system_info:.*/.exec(said)?.[0];
  if (LINK_ADVICE.when.test(said)) yield { name, status: "warn", ...told(LINK_ADVICE.text) };
  else if (!features)
    yield { name, status: "warn", ...told(say`${program} does not say how it was built. Update it.`) };
  else if (missesDotProduct(core, features)) {
    const message = say`${program} leaves out instructions that make a model faster on this phone. Lyra builds a faster one after "pkg uninstall llama-cpp" and "${TERMUX_BUILD_TOOLS}".${hint("set-up-local-model")}`;
    yield { name, status: "warn", ...told(message) };
  } else if (FAST.test(features)) yield { name, status: "ok", ...told(say`${program} is a fast build.`) };
  else {
    const message = say`${program} uses no vector instructions, so it writes about a tenth as fast as it could. Put a build from Homebrew or ${OFFICIAL_BUILDS} on the PATH. Or remove this one, install cmake, make, a C++ compiler and pip, and Lyra will build one.${hint("set-up-local-model")}`;
    yield { name, status: "warn", ...told(message) };
  }
}
