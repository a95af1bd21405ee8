import { clip, didYouMean, fold } from "@lyra/platform";
import { type Lyra, openLyra } from "@lyra/runtime";
import { allowSlowConnections } from "@lyra/runtime/internal";
import { UsageError } from "@lyra/runtime/internal/flags";
import { COMMAND_HINTS } from "@lyra/runtime/internal/hints";
import { setHints } from "@lyra/tool-schemas";
import type { ServeFlags } from "./flags.ts";
import { openSession, type ServerSession } from "./session.ts";
import { serveStdio } from "./stdio.ts";
import { clientTools } from "./tool-list.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Serves until told to stop, then cancels the work under way and waits for it to end. */
export async function serve(flags: ServeFlags, note: (text: string) => void): Promise<void> {
  setHints(COMMAND_HINTS);
  allowSlowConnections();
  const lyra = openLyra({ workspace: flags.workspace, only: flags.tools });
  const stopped = new Promise<void>((resolve) => {
    for (const name of STOP_SIGNALS) process.once(name, () => resolve());
  });
  const open = (): ServerSession => openSession(lyra, flags);
  try {
    // Broken settings should stop it now, with the reason, and not fail each call.
    lyra.places();
    lyra.keepService(note);
    if (flags.tools) await refuseUnknown(lyra, flags.tools);
    if (!flags.http) {
      if (process.stdin.isTTY) note("Waiting for an MCP client on standard input. See: lyra mcp serve --help");
      return await serveStdio(open(), stopped);
    }
    const token = lyra.mcpToken({ renew: flags.http.newToken });
    const server = await (await import("./http.ts")).serveHttp({ ...flags.http, open, token: lyra.mcpToken });
    process.stdout.write(`${server.url}\n`);
    note(`Bearer token: ${process.env.LYRA_MCP_TOKEN?.trim() ? "as in LYRA_MCP_TOKEN" : token}`);
    if (!server.loopback) note("Plain HTTP can be read on its way. Use a network that you trust, or an SSH tunnel.");
    if (!flags.askOnPhone) note("Whoever has the token can approve calls. To keep that to yourself: --ask-on-phone");
    await stopped;
    await server.close();
  } finally {
    await lyra.close();
  }
}

async function namesIn(lyra: Lyra): Promise<string[]> {
  return (await clientTools(lyra)).flatMap(({ tool }) => [tool.family, tool.name]);
}

async function refuseUnknown(lyra: Lyra, typed: string[]): Promise<void> {
  const known = (await namesIn(lyra)).map(fold);
  const unknown = typed.find((name) => !known.includes(fold(name)));
  if (unknown === undefined) return;
  const whole = openLyra();
  const next = didYouMean(unknown, await namesIn(whole).finally(whole.close)) ?? "List them with: lyra tools";
  throw new UsageError(`There is no tool or family "${clip(unknown, 80)}" for MCP clients. ${next}`);
}
