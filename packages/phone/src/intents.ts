import { clip, codeOf, messageOf } from "@lyra/platform";
import { findProgram, runProgram } from "@lyra/platform/termux";
import { LyraError, say, spell, type Text, type Tool } from "@lyra/tool-schemas";
import type { Termux } from "./termux.ts";

export const ONLY_IN_FRONT =
  'It gives no confirmation, and ignores the request unless Termux is in front or may "Display over other apps".';

/** For the schema of a tool that starts an activity. */
export function needsAm(termux: Termux): Pick<Tool, "unavailable"> {
  return {
    unavailable: () => (findProgram(termux.env(), "am") ? undefined : spell(say`In Termux: pkg install termux-am`)),
  };
}

/** The arguments of `am` for those text extras that have a value. */
export function textExtras(extras: Record<string, string | undefined>): string[] {
  return Object.entries(extras).flatMap(([name, value]) => (value ? ["--es", name, value] : []));
}

/** Asks Android to open whatever handles an intent. Throws `unavailable` if no app does, or Termux may not ask. */
export async function startActivity(termux: Termux, intent: string[], app: Text, signal: AbortSignal): Promise<void> {
  const { ok, stdout, stderr } = await runProgram(["am", "start", ...intent], {
    env: termux.env(),
    seconds: 15,
    signal,
  }).catch((error: unknown) => {
    if (codeOf(error) !== "timeout") throw error;
    throw new LyraError(
      "timeout",
      say`${messageOf(error)} It may still happen: look in the ${app} before trying again.`,
    );
  });
  const said = `${stderr}\n${stdout.replace(/^Starting: .*/m, "")}`.trim();
  if (/Permission Denial|SecurityException/.test(said)) {
    const permission = /requires ([\w.]*\w)/.exec(said)?.[1] ?? "a permission";
    throw new LyraError("unavailable", say`Termux lacks ${permission}. Update the Termux app to 0.118.1 or later.`);
  }
  if (/unable to resolve/i.test(said))
    throw new LyraError("unavailable", say`No ${app} takes this request. Install one.`);
  if (!ok || /^Error|Exception/m.test(said)) {
    throw new LyraError("failed", `am failed (${clip(said, 300) || "silently"}). In Termux: pkg upgrade termux-am`);
  }
}
