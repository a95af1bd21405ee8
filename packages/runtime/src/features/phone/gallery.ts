import fs from "node:fs";
import type { Core } from "../../kernel/core.ts";

const FIRST_REST_MS = 30_000;
const LONGEST_REST_MS = 10 * 60_000;
const MOST_KEPT = 20_000;

/** Gives a way to tell Android's media scanner of changed paths. No tool waits for that, but closing does. */
export function openGallery(core: Core): (paths: string[]) => void {
  let waiting = new Set<string>();
  let scans = Promise.resolve();
  let failures = 0;
  let resting: NodeJS.Timeout | undefined;

  async function scan(): Promise<void> {
    if (waiting.size === 0 || resting) return;
    const changed = [...waiting];
    waiting = new Set();
    const storage = `${fs.realpathSync(core.places().storage)}/`;
    // Android keeps hidden files and folders out of the gallery anyway.
    const paths = changed.filter((path) => path.startsWith(storage) && !path.includes("/.", storage.length - 1));
    if (paths.length === 0) return;
    const { scanMedia } = await import("@lyra/phone");
    failures = (await scanMedia(paths, { env: core.agentEnv })) ? 0 : failures + 1;
    if (failures === 0) return;
    // Without the Termux:API app, every change would cost a process that hangs. A slow one is told after the rest.
    waiting = new Set([...paths, ...waiting].slice(-MOST_KEPT));
    const rest = FIRST_REST_MS * 4 ** (failures - 1);
    resting = setTimeout(() => endRest(rest < LONGEST_REST_MS), Math.min(rest, LONGEST_REST_MS)).unref();
  }

  /** After the longest rest, only another change is worth a try. */
  function endRest(triesAgain: boolean): void {
    resting = undefined;
    if (triesAgain) announce([]);
  }

  function announce(paths: string[]): void {
    for (const path of paths) waiting.add(path);
    // What changes during one scan goes together in the next.
    scans = scans.then(scan).catch(() => {});
  }

  core.onClose(() => scans.then(() => clearTimeout(resting)));
  return announce;
}
