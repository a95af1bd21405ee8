import fs from "node:fs";
import path from "node:path";
import { type CommandSupport, type Effect, LyraError } from "@lyra/tool-schemas";
import type { classifyCommand } from "./guard/index.ts";
import type { Reach } from "./guard/reach.ts";

type Assessment = Awaited<ReturnType<CommandSupport["assess"]>> & { escalates?: string; named: string[]; reach: Reach };

const RISK = { "read-only": "sensitive", changes: "changes", destructive: "destructive" } as const;

/** Turns the guard's verdict into a plan's risk and effects. Throws `blocked`. */
export async function assess(
  script: string,
  channel: string,
  places: Parameters<typeof classifyCommand>[1],
  readScript?: (file: string) => string | undefined,
): Promise<Assessment> {
  const guard = await import("./guard/index.ts");
  const findings = guard.examine(script, places, readScript);
  const { verdict, reason, commands, writes, escalates } = findings.summary();
  if (verdict === "blocked") {
    throw new LyraError("blocked", `Blocked, and no part of it ran: ${reason}`, {
      instruction: "Do not try it another way.",
    });
  }
  // On another machine a script starts in the account's home, whose path is not known here.
  const atHome = places?.cwd === undefined && !commands.some(({ text }) => /^(cd|pushd|popd)\b/.test(text));
  const runs = commands.map(({ text, prefix, folder: known }): Effect => {
    const run = { action: "run", resource: `${channel} ${text}`, scope: prefix && `${channel} ${prefix}` };
    if (known === undefined) return run;
    const folder = known || (atHome ? "~" : "");
    return folder && !folder.includes("\n") ? { ...run, folder } : { ...run, scope: undefined };
  });
  return {
    risk: RISK[verdict],
    reason,
    ...(verdict === "destructive" && { warning: findings.reason }),
    effects: [...runs, ...writes.map((file) => write(channel, file))],
    escalates,
    named: [...findings.named],
    reach: findings.reach,
  };
}

/** A rule may cover a redirection only to a file of this machine whose real path is known, and only that file. */
function write(channel: string, file: string): Effect {
  if (channel !== "local") return { action: "write", resource: `${channel}:${file}` };
  const real = path.isAbsolute(file) ? realPath(file) : undefined;
  return { action: "write", resource: real ?? file, scope: real };
}

function realPath(file: string): string | undefined {
  try {
    if (fs.lstatSync(file, { throwIfNoEntry: false })) return fs.realpathSync(file);
    return path.join(fs.realpathSync(path.dirname(file)), path.basename(file));
  } catch {
    // A dangling link, or a folder that the script has yet to make.
    return undefined;
  }
}
