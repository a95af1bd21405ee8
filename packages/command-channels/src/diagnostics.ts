import { clip } from "@lyra/platform";
import { NO_TERMUX_API, termuxApiMissing } from "@lyra/platform/termux";
import { LyraError, reasonFor, say, type Text, told, type Words } from "@lyra/tool-schemas";
import type { Channel } from "./channels/channel.ts";
import { localChannel } from "./channels/local.ts";
import { INSTALL_LINUX, listLinuxes, NO_PROOT, prootChannel, prootMissing } from "./channels/proot.ts";
import { NOT_ROOTED, rootChannel, rootMissing } from "./channels/root.ts";
import { NO_RISH, shizukuChannel, shizukuMissing } from "./channels/shizuku.ts";
import { readBattery } from "./device/hardware.ts";
import { checkPhantomKiller } from "./device/phantom-killer.ts";
import { type CommandOptions, createHost } from "./host.ts";
import { collect } from "./runner.ts";

/** What trying one channel or Android feature showed. Unless it `works`, the message says how to mend it. */
export interface ChannelCheck {
  name: string;
  /** `absent` is not set up, `broken` is set up and fails, and `untried` is not known either way. */
  state: "works" | "absent" | "broken" | "untried";
  message: string;
  /** The message, for a host to translate. */
  words?: Words;
}

export interface ChannelCheckOptions extends CommandOptions {
  /** Tries `su` too, which may raise a root prompt. */
  root?: boolean;
  signal?: AbortSignal;
}

// Passes only if quotes, lines, other scripts, both streams and the exit code all come through.
const SAMPLE = `it's "$5" 你好`;
const SCRIPT = `cat <<'END'\n${SAMPLE}\nEND\nid -u >&2\nexit 7`;

async function attempt(name: string, missing: Text | undefined, work: () => Promise<Text>): Promise<ChannelCheck> {
  if (missing) return { name, state: "absent", ...told(missing) };
  try {
    return { name, state: "works", ...told(await work()) };
  } catch (error) {
    return { name, state: "broken", ...told(reasonFor(error)) };
  }
}

/** Runs a script on each channel, asks Termux:API and looks at Android's process killer, yielding as it goes. */
export async function* tryChannels(options: ChannelCheckOptions): AsyncGenerator<ChannelCheck> {
  const { root, signal } = options;
  const host = createHost(options);
  async function run(channel: Channel): Promise<Words> {
    const { exitCode, stdout, stderr } = await collect(host, channel, SCRIPT, { seconds: 20, signal });
    const user = stderr.match(/^\d+$/m)?.[0];
    if (exitCode === 7 && user && stdout.toString() === `${SAMPLE}\n`) {
      if (channel.id === "root" && user !== "0")
        throw new LyraError("failed", say`su runs as user ${user}, not as root.`);
      return say`runs scripts as user ${user}`;
    }
    const got = clip(JSON.stringify({ exitCode, stdout: stdout.toString(), stderr }), 300);
    throw new LyraError(
      "failed",
      say`A test script came back changed: ${got}. Check what the shell's start-up files print.`,
    );
  }

  yield await attempt("Shell", undefined, () => run(localChannel(host)));
  const linuxes = listLinuxes(host);
  const noLinux = prootMissing(host) ? NO_PROOT : linuxes.length === 0 && say`No Linux is installed. ${INSTALL_LINUX}`;
  if (noLinux) yield { name: "PRoot", state: "absent", ...told(noLinux) };
  else
    for (const linux of linuxes) yield await attempt(`PRoot ${linux}`, undefined, () => run(prootChannel(host, linux)));
  const shizuku = await attempt("Shizuku", shizukuMissing(host) && NO_RISH, () => run(shizukuChannel(host)));
  yield shizuku;
  if (root || rootMissing(host))
    yield await attempt("Root", rootMissing(host) && NOT_ROOTED, () => run(rootChannel(host)));
  else yield { name: "Root", state: "untried", ...told(say`Not tried, since that can raise a root prompt.`) };
  yield await attempt(
    "Termux:API",
    termuxApiMissing(host.env(), "termux-battery-status") && NO_TERMUX_API,
    async () => {
      await readBattery(host, signal);
      return say`answers`;
    },
  );
  const killer = await checkPhantomKiller(host, shizuku.state === "works");
  if (killer) yield { name: "Phantom process killer", ...killer };
}
