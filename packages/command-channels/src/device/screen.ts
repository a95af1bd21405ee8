import { clip, shellQuote } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { shizukuChannel } from "../channels/shizuku.ts";
import type { CommandHost } from "../host.ts";
import { collect } from "../runner.ts";
import { parseScreen, type ScreenDump } from "./screen-dump.ts";

// Lyra, its terminal, and the apps in which Shizuku and root are granted.
const OWN_APPS = /^com\.termux(\.|$)|(^|\.)lyra|^moe\.shizuku\.|^com\.topjohnwu\.magisk$|^me\.weishu\.kernelsu$/i;
const BROWSERS = /chrom|browser|firefox|fenix|mozilla|opera|brave|emmx|vivaldi|duckduckgo|vanadium|cromite|webapk/i;
const FOCUS = "dumpsys window | grep -E 'mCurrentFocus=|mFocusedApp='";
const LAUNCHER = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";
const FOCUS_MOVED = 75;

/** What is in front. `screen` is absent when uiautomator failed, as it does while anything moves. */
export interface ScreenReading {
  focus: string;
  screen?: ScreenDump;
  problem: string;
}

export function shell(host: CommandHost, script: string, signal: AbortSignal): ReturnType<typeof collect> {
  return collect(host, shizukuChannel(host), script, { seconds: 40, signal });
}

/** Looks at the screen. Throws `blocked` unless it is known that the agent could not approve itself there. */
export async function look(host: CommandHost, signal: AbortSignal): Promise<ScreenReading> {
  // uiautomator exits with 0 when it fails, but the folder is new, so an old dump cannot be taken for this one.
  const script = `uiautomator dump "$PWD/screen.xml" >&2; ${FOCUS}; echo ---; cat screen.xml 2>/dev/null`;
  const { stdout, stderr } = await shell(host, script, signal);
  const [, focus = "", xml = ""] = stdout.toString().match(/^(.*?)\n?^---\n(.*)/ms) ?? [];
  const screen = xml.includes("<node") ? parseScreen(xml) : undefined;
  const apps = [...(focus.match(/[\w.]+(?=\/)/g) ?? []), ...(screen?.app ? [screen.app] : [])];
  const problem = clip(stderr.trim(), 200);
  if (apps.some((app) => OWN_APPS.test(app)) || screen?.showsLyra) {
    const next = "Bring the app that you need to the front with device_open_app.";
    throw new LyraError("blocked", say`Lyra, Termux or an app that grants them rights is in front.`, {
      instruction: next,
    });
  }
  if (!screen && (apps.length === 0 || apps.some((app) => BROWSERS.test(app)))) {
    const next = say`Check that the screen is on and unlocked, and try again when it is still.`;
    throw new LyraError("blocked", say`Cannot tell whether Lyra is in front (${problem}). ${next}`);
  }
  return { focus, screen, problem };
}

/** Runs `script` only if the window that was looked at is still in front, and gives what it printed. */
export async function actOn(
  host: CommandHost,
  { focus }: ScreenReading,
  script: string,
  signal: AbortSignal,
): Promise<Buffer> {
  const guarded = `[ "$(${FOCUS})" = ${shellQuote(focus)} ] || exit ${FOCUS_MOVED}\n${script}`;
  const { exitCode, stdout, stderr } = await shell(host, guarded, signal);
  if (exitCode === FOCUS_MOVED) {
    throw new LyraError("conflict", say`Another window came to the front, so nothing was done.`, {
      instruction: "Read the screen again.",
    });
  }
  if (exitCode !== 0 || stderr.includes("Exception")) {
    const next = stderr.includes("INJECT_EVENTS")
      ? 'Turn on "USB debugging (Security settings)" in Developer options.'
      : "Read the screen to see what happened.";
    throw new LyraError("failed", `Android refused (${clip(stderr.trim(), 300) || `exit code ${exitCode}`}). ${next}`);
  }
  return stdout;
}

export async function openApp(host: CommandHost, name: string, signal: AbortSignal): Promise<void> {
  if (OWN_APPS.test(name))
    throw new LyraError("blocked", say`${name} is for the user alone.`, { instruction: "Ask them to open it." });
  // Not with `monkey`, which turns auto-rotate on.
  async function find(how: string): Promise<string | undefined> {
    const { stdout } = await shell(host, `cmd package ${how} --brief ${LAUNCHER} ${name}`, signal);
    return stdout
      .toString()
      .split(/\s+/)
      .find((word) => word.startsWith(`${name}/`));
  }
  // An app with several icons resolves to Android's chooser.
  const activity = (await find("resolve-activity")) ?? (await find("query-activities"));
  if (!activity) {
    throw new LyraError("not_found", say`${name} is not an app that can be opened.`, {
      instruction: "Find its name with list_installed_apps.",
    });
  }
  const { exitCode, stdout, stderr } = await shell(host, `am start ${LAUNCHER} -n ${shellQuote(activity)}`, signal);
  const refusal = /^(Error|.*Exception:).*/m.exec(`${stderr}\n${stdout}`)?.[0];
  if (exitCode === 0 && !refusal) return;
  throw new LyraError("failed", `${name} did not open (${clip(refusal ?? `exit code ${exitCode}`, 200)}).`, {
    instruction: "Ask the user to open it.",
  });
}
