import { clip, shellQuote } from "@lyra/platform";
import { type CommandSupport, defineTool, LyraError, riskAtMost, say, type Tool, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/ssh";
import { type AccountSource, type ConnectOptions, endpointOf, findLogin, type Login } from "../account.ts";
import { listServersTool } from "../list-servers.ts";
import { execute } from "./exec.ts";
import { createSshPool } from "./pool.ts";

export interface SshToolOptions extends Pick<ConnectOptions, "timeoutMs"> {
  accounts: AccountSource;
  /** The guard that judges each script, and the capture of its output. */
  commands: CommandSupport;
}

const DEFAULT_SECONDS = 60;
const MAX_SECONDS = 600;

/** A leading `~` stays outside the quotes, so that the server's shell expands it. */
function changeFolder(folder: string): string {
  const [, home = "", rest = ""] = /^(~(?:\/|$))?(.*)$/s.exec(folder) ?? [];
  return `cd -- ${home}${rest && shellQuote(rest)} || exit\n`;
}

/** The `ssh` family, for `ssh://` accounts. */
export function createSshTools({ accounts, commands, timeoutMs }: SshToolOptions): Tool[] {
  const pool = createSshPool();
  return [
    listServersTool(schemas.listSshServers, accounts, "ssh"),

    defineTool(schemas.sshExec, async (args, context) => {
      const login = findLogin(accounts, "ssh", args.server_id);
      const { accountId, user, address, path } = endpointOf(login.account);
      const body = (args.command ?? args.command_lines?.join("\n") ?? "").replaceAll("\r\n", "\n");
      if (!body.trim()) throw new LyraError("bad_arguments", "The command is empty. Give a script to run.");
      const cwd = args.cwd || (path.length > 1 ? path.replace(/^\/~/, "~") : undefined);
      const script = (cwd ? changeFolder(cwd) : "") + body;
      const input = args.input_lines?.map((line) => `${line}\n`).join("") ?? "";
      const seconds = Math.min(args.timeout_seconds ?? DEFAULT_SECONDS, MAX_SECONDS);
      // Input can be a script too, as for `sh`, so the guard and the person see it as the here-document that it is.
      const shown = input ? withInput(body, input) : body;
      const where = { channel: `ssh:${accountId}`, cwd };
      const alone = await commands.assess(body, where);
      const fed = input ? await commands.assess(shown, where) : alone;
      const {
        risk,
        reason,
        warning = reason.replace(/\.$/, ""),
        effects,
      } = riskAtMost(fed.risk, alone.risk) ? alone : fed;
      const headline = clip(body.trim().replace(/\n.*/s, " …"), 200);
      return worded({
        risk,
        summary: say`Run on ${accountId} (${user}@${address})${cwd ? say` in ${cwd}` : ""}: ${headline}${risk === "destructive" ? say` (${warning})` : ""}`,
        // A standing rule names a command, and says nothing of what it is fed.
        effects: input ? effects.map(({ scope: _, ...effect }) => effect) : effects,
        preview: { kind: "command", text: shown },
        readsPrivate: true,
        async run() {
          const options = { signal: context.signal, timeoutMs };
          const capture = (): ReturnType<CommandSupport["capture"]> => commands.capture(body, context);
          return {
            content: await execute(await pool.take(login, options), { ...options, script, input, seconds, capture }),
          };
        },
      });
    }),
  ];
}

function withInput(script: string, input: string): string {
  let end = "INPUT";
  while (input.split("\n").includes(end)) end += "_";
  return `{ ${script}\n} <<'${end}'\n${input}${end}`;
}

/** Logs in, and throws what a tool would. */
export async function checkSshAccount(login: Login, options: ConnectOptions = {}): Promise<void> {
  (await createSshPool(0).take(login, options)).release(true);
}

/** Whether a private key's text is locked with a passphrase. */
export async function keyNeedsPassphrase(privateKey: string): Promise<boolean> {
  return (await import("./connect.ts")).isEncrypted(privateKey);
}
