import fs from "node:fs";
import path from "node:path";
import { isOrphaned, ownedName } from "@lyra/platform/process";
import { AGENT_MARKER } from "../../kernel/environment.ts";
import { type Kernel, openKernel } from "../../kernel/kernel.ts";
import { commands } from "../commands/index.ts";
import { documents } from "../documents/index.ts";
import { files } from "../files/index.ts";
import { scripts } from "../scripts/index.ts";

// Hidden, so that no gallery shows or uploads the sample photo.
const PREFIX = ".lyra-doctor-";

/** A second Lyra with its own data folder, to which a new folder in shared storage is all of shared storage. */
export interface Scratch {
  kernel: Kernel;
  /** Aborts when the checks must end. */
  signal: AbortSignal;
  /** Runs `work`, which `close` then waits for. */
  during<Value>(work: () => Promise<Value>): Promise<Value>;
  /** Stops the work, and deletes both folders. */
  close(): Promise<void>;
}

/** The data folder is made first and deleted last, so it is the proof that the other is the doctor's own. */
function remove(owner: Kernel, name: string): void {
  for (const folder of [path.join(owner.places().storage, name), owner.dataPath(name)])
    if (fs.existsSync(folder)) fs.rmSync(folder, { recursive: true, maxRetries: 3 });
}

/** For when an error would hide a better one. The next run tries again. */
function removeIfPossible(owner: Kernel, name: string): void {
  try {
    remove(owner, name);
  } catch {}
}

/** Also deletes what a killed run left. */
export function openScratch(owner: Kernel, stop?: AbortSignal): Scratch {
  for (const left of fs.readdirSync(owner.dataPath()))
    if (left.startsWith(PREFIX) && isOrphaned(left.slice(PREFIX.length))) removeIfPossible(owner, left);

  const name = PREFIX + ownedName();
  const data = owner.dataPath(name);
  const storage = path.join(owner.places().storage, name);
  const workspace = path.join(storage, "Lyra");
  const removeNow = (): void => removeIfPossible(owner, name);
  try {
    for (const folder of [data, storage, workspace]) fs.mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    removeNow();
    throw error;
  }
  // A second Ctrl-C exits without closing anything.
  process.once("exit", removeNow);

  // It has no keys, and no home folder whose start-up files a shell could run or quote.
  const { [AGENT_MARKER]: _, BASH_ENV: __, ...env } = owner.agentEnv();
  const kernel = openKernel({
    env: { ...env, HOME: storage, LYRA_HOME: data, LYRA_STORAGE_ROOT: storage },
    workspace,
    features: [files, commands, documents, scripts],
  });
  const closing = new AbortController();
  let working: Promise<unknown> = Promise.resolve();
  let closed: Promise<void> | undefined;

  async function close(): Promise<void> {
    closing.abort();
    await working.catch(() => {});
    await kernel.close();
    process.off("exit", removeNow);
    remove(owner, name);
  }

  const scratch: Scratch = {
    kernel,
    signal: AbortSignal.any([closing.signal, ...(stop ? [stop] : [])]),
    during(work) {
      const result = work();
      working = result;
      return result;
    },
    close: () => (closed ??= close()),
  };
  owner.onClose(scratch.close);
  return scratch;
}
