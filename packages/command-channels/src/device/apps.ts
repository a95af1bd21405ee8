import { clip, fold } from "@lyra/platform";
import { runProgram } from "@lyra/platform/termux";
import { LyraError, type ToolContext } from "@lyra/tool-schemas";
import type { listInstalledApps } from "@lyra/tool-schemas/device";
import type { CommandHost } from "../host.ts";

const SCOPES = { all: [], user: ["-3"], system: ["-s"] };
const USUAL_PAGE = 100;
const LONGEST_PAGE = 500;

export async function listApps(
  host: CommandHost,
  { scope = "all", query = "", offset = 0, limit }: ReturnType<typeof listInstalledApps.input.parse>,
  { signal, draft }: Pick<ToolContext, "signal" | "draft">,
): Promise<object> {
  const wanted = fold(query.trim());
  const matching = (await packageNames(host, SCOPES[scope], signal)).filter((name) => fold(name).includes(wanted));
  const most = draft ? (limit ?? Infinity) : Math.min(limit ?? USUAL_PAGE, LONGEST_PAGE);
  const apps = matching.slice(offset, offset + most);
  const next = offset + apps.length;
  return { total: matching.length, apps, ...(next < matching.length && { next_offset: next }) };
}

async function packageNames(host: CommandHost, flags: string[], signal: AbortSignal): Promise<string[]> {
  // Termux's `cmd` gets past a refusal that `pm` often meets, and some phones answer only for a named user.
  const tries: [string, ...string[]][] = [
    ["cmd", "package", "list", "packages", ...flags],
    ["cmd", "package", "list", "packages", ...flags, "--user", "0"],
    ["pm", "list", "packages", ...flags],
  ];
  let refusal = "";
  for (const command of tries) {
    const { ok, stdout, stderr } = await runProgram(command, { env: host.env(), seconds: 15, signal });
    const names = stdout.match(/(?<=^package:)\S+/gm) ?? [];
    if (names.length > 0 || (ok && !stdout && !stderr)) return names.sort();
    refusal ||= `${stdout}${stderr}`.trim();
  }
  const next = "With Shizuku, execute_shell_command can run: pm list packages";
  throw new LyraError("failed", `Android would not list its apps (${clip(refusal, 200)}). ${next}`);
}
