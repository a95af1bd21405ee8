import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { clip, messageOf } from "@lyra/platform";
import { isOrphaned, ownedName } from "@lyra/platform/process";
import { LyraError, say } from "@lyra/tool-schemas";
import { type Browser, launch } from "puppeteer-core";
import { untilAborted } from "../net/time-limit.ts";
import { isTermux } from "./find-chromium.ts";

const CLOSING_MS = 3000;
const FLAGS = [
  // It finds no name and has no working proxy, so its only way out is the guard that each tab is given.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--proxy-server=http://nowhere.invalid",
  // UDP would pass by any proxy.
  "--disable-quic",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--deny-permission-prompts",
  "--disable-component-update",
  "--disable-gpu",
  // Android kills an app's processes once there are too many.
  "--renderer-process-limit=4",
  "--disable-features=WebRtcHideLocalIpsWithMdns,SpareRendererForSitePerProcess,BackForwardCache,AutofillServerCommunication",
];
// Chromium hands these to another program without asking.
const PREFERENCES = { policy: { url_blocklist: ["mailto:*", "news:*", "snews:*"] } };

type Env = Record<string, string | undefined>;

export interface Chromium {
  browser: Browser;
  sandboxed: boolean;
  close(): Promise<void>;
}

const remove = (folder: string): Promise<void> =>
  fs.rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});

/** Removes what the browsers of killed processes left. It holds nothing of any page, since tabs live in memory. */
async function sweep(temporary: string): Promise<void> {
  for (const name of await fs.readdir(temporary)) {
    const owner = /^lyra-browser-(\d.*)/.exec(name)?.[1];
    if (owner && isOrphaned(owner)) await remove(path.join(temporary, name));
  }
}

/** Starts the browser on a pipe. It exits when that closes, so it cannot outlive this process. */
async function startChromium(program: string, env: Env): Promise<Chromium> {
  await sweep(os.tmpdir());
  const profile = await fs.mkdtemp(path.join(os.tmpdir(), `lyra-browser-${ownedName()}-`));
  await fs.mkdir(path.join(profile, "Default"));
  await fs.writeFile(path.join(profile, "Default", "Preferences"), JSON.stringify(PREFERENCES));
  // Chromium's sandbox refuses root, and Android gives an app no means to make one.
  const sandboxed = !isTermux(env) && process.getuid?.() !== 0;
  const browser = await launch({
    executablePath: program,
    pipe: true,
    timeout: 60_000,
    userDataDir: profile,
    args: [...FLAGS, ...(sandboxed ? [] : ["--no-sandbox", "--no-zygote"]), "--no-startup-window"],
    ignoreDefaultArgs: ["about:blank", "--disable-popup-blocking", "--disable-ipc-flooding-protection"],
    waitForInitialPage: false,
    env: { ...env, XDG_CONFIG_HOME: profile, XDG_CACHE_HOME: profile },
    defaultViewport: { width: 1024, height: 1024 },
    downloadBehavior: { policy: "deny" },
    // Ctrl-C stops a turn, and the host decides whether it ends the process.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  }).catch(async (cause: unknown) => {
    await remove(profile);
    const reason = clip(messageOf(cause), 300);
    throw new LyraError(
      "unavailable",
      say`The browser did not start (${reason}). To see why, run: ${program} --headless --dump-dom about:blank`,
      { cause },
    );
  });
  return {
    browser,
    sandboxed,
    async close() {
      await untilAborted(browser.close(), AbortSignal.timeout(CLOSING_MS)).catch(() =>
        browser.process()?.kill("SIGKILL"),
      );
      await remove(profile);
    },
  };
}

/** Starts the first that can. Ubuntu, for one, denies its sandbox to a build that has no AppArmor profile. */
export async function startFirst(programs: string[], env: Env): Promise<Chromium> {
  let firstFailure: unknown;
  for (const program of programs) {
    try {
      return await startChromium(program, env);
    } catch (error) {
      firstFailure ??= error;
    }
  }
  throw firstFailure;
}
