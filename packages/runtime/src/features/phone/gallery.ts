import fs from "node:fs";
import type { Core } from "../../kernel/core.ts";

const REST_MS = 10 * 60_000;

/** Gives a way to tell Android's media scanner of changed paths. No tool waits for that, but closing does. */
export function openGallery(core: Core): (paths: string[]) => void {
  const waiting: string[][] = [];
  let scans = Promise.resolve();
  let restUntil = 0;

  async function scan(): Promise<void> {
    const changed = waiting.splice(0).flat();
    if (changed.length === 0 || Date.now() < restUntil) return;
    const storage = `${fs.realpathSync(core.places().storage)}/`;
    // Android keeps hidden files and folders out of the gallery anyway.
    const paths = changed.filter((path) => path.startsWith(storage) && !path.includes("/.", storage.length - 1));
    if (paths.length === 0) return;
    const { scanMedia } = await import("@lyra/phone");
    // Without the Termux:API app, every change would cost a process that hangs.
    if (!(await scanMedia(paths, { env: core.agentEnv }))) restUntil = Date.now() + REST_MS;
  }

  core.onClose(() => scans);
  return (paths) => {
    waiting.push(paths);
    // What changes during one scan goes together in the next.
    scans = scans.then(scan).catch(() => {});
  };
}
