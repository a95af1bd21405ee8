import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { reportMissing, requireProgram } from "../../../test/requires.ts";

export const SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

/** Where `npm run test:model` keeps it, outside the repository. */
export const SMALL_MODEL_FILE = path.join(
  process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"),
  "lyra/models/SmolLM2-135M-Instruct-Q8_0.gguf",
);

/** Whether the tests of a real model can run. */
export const hasSmallModel = (): boolean =>
  !!requireProgram("llama-server", "Install llama.cpp.") &&
  (fs.existsSync(SMALL_MODEL_FILE) || !!reportMissing("a small model", "Get it with: npm run test:model"));
