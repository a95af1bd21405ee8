import fs from "node:fs";
import path from "node:path";
import { scratch } from "../../../test/scratch.ts";
import { hub } from "./hub.ts";
import { phone } from "./phone.ts";

export const REPOSITORY = {
  "m-F16.gguf": "GGUF large",
  "m-Q4_K_M.gguf": "GGUF small",
  "mmproj-Q4_K_M.gguf": "GGUF eyes",
};
const BROKEN_SERVER = { "llama-server": "echo 'error loading model: unknown architecture' >&2; exit 1" };

/** A PATH that holds a shell and these scripts, and nothing else. */
export function programs(scripts: Record<string, string>) {
  const PATH = scratch();
  fs.symlinkSync("/bin/sh", path.join(PATH, "sh"));
  for (const [name, script] of Object.entries(scripts)) {
    fs.writeFileSync(path.join(PATH, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return { PATH };
}

export async function device(repositories: Parameters<typeof hub>[0] = { "o/m": REPOSITORY }, env = {}) {
  const [p, { env: hubEnv, downloads }] = [phone(), await hub(repositories)];
  const lyra = p.open({ ...hubEnv, ...programs(BROKEN_SERVER), ...env });
  return { p, lyra, downloads, local: await lyra.localModels(), folder: path.join(p.data, "models/o/m") };
}
