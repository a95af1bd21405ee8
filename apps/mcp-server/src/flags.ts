import type { Risk } from "@lyra/tool-schemas";
import { clip, didYouMean, RISKS } from "@lyra/tool-schemas/internal";

// Importing node:util as a module would also load everything that it exports lazily.
const { parseArgs } = process.getBuiltinModule("node:util");

const DEFAULT_PORT = 8791;

const OPTIONS = {
  tools: { type: "string", multiple: true },
  workspace: { type: "string" },
  approve: { type: "string" },
  yes: { type: "boolean", short: "y" },
  "ask-on-phone": { type: "boolean" },
  http: { type: "boolean" },
  host: { type: "string" },
  port: { type: "string" },
  "allow-host": { type: "string", multiple: true },
  "new-token": { type: "boolean" },
  version: { type: "boolean", short: "v" },
  help: { type: "boolean", short: "h" },
} as const;

export const HELP = `Offers Lyra's tools to an MCP client, by default on standard input and output.

Usage: lyra mcp serve [FLAGS]
       lyra-mcp [FLAGS]

Flags:
  --tools NAMES      Only these tools or families: files,web_search
  --workspace DIR    The folder to work in
  --approve RISK     Approve ahead up to sensitive, changes or destructive
  -y, --yes          Approve ahead everything that is not blocked
  --ask-on-phone     Only the owner answers, in the app or with lyra approvals
  --http             Speak streamable HTTP, behind a bearer token
  --host ADDRESS     The address to listen on (127.0.0.1)
  --port N           The port to listen on (${DEFAULT_PORT}); 0 picks a free one
  --allow-host NAME  Also answer to this host name
  --new-token        Replace the stored token; LYRA_MCP_TOKEN gives your own
  -v, --version      Show the version
  -h, --help         Show this help`;

/** The command line itself is wrong. */
export class UsageError extends Error {}

export interface HttpFlags {
  host: string;
  port: number;
  allowHosts: string[];
  newToken?: boolean;
}

export interface Flags {
  help?: boolean;
  version?: boolean;
  tools?: string[];
  workspace?: string;
  approveUpTo?: Risk;
  askOnPhone?: boolean;
  http?: HttpFlags;
}

export function parseFlags(args: string[]): Flags {
  checkWords(args);
  const { values } = parseArgs({ args, options: OPTIONS });
  const { help, version, workspace, approve, host = "127.0.0.1", port = String(DEFAULT_PORT) } = values;

  const risks = RISKS.filter((risk) => risk !== "safe");
  const risk = risks.find((known) => known === approve);
  if (approve && !risk) throw new UsageError(`--approve cannot be "${approve}". Use one of ${risks.join(", ")}.`);
  const tools = values.tools?.flatMap(listed);
  if (tools?.length === 0) throw new UsageError("--tools needs a name, such as: --tools files");
  const stray = ["host", "port", "allow-host", "new-token"].find((name) => name in values);
  if (stray && !values.http) throw new UsageError(`--${stray} is for HTTP. Add --http.`);
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new UsageError(`--port takes a number up to 65535, not "${clip(port, 40)}".`);
  }

  const http: HttpFlags = {
    host: host.replace(/^\[(.*)\]$/, "$1"),
    port: Number(port),
    allowHosts: values["allow-host"]?.flatMap(listed) ?? [],
    newToken: values["new-token"],
  };
  return {
    help,
    version,
    tools,
    workspace,
    approveUpTo: values.yes ? "destructive" : risk,
    askOnPhone: values["ask-on-phone"],
    http: values.http ? http : undefined,
  };
}

const listed = (names: string): string[] => names.split(/[\s,，]+/).filter(Boolean);

/** Finds what `parseArgs` would refuse, to say what to type instead. */
function checkWords(args: string[]): void {
  for (const token of parseArgs({ args, options: OPTIONS, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") {
      const next = "Give a folder with --workspace DIR, and tools with --tools A,B.";
      throw new UsageError(`"${clip(token.value, 40)}" is one argument too many. ${next}`);
    }
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(OPTIONS, name)) {
      const next = didYouMean(name, Object.keys(OPTIONS), "--") ?? 'See "lyra mcp serve --help".';
      throw new UsageError(`"lyra mcp serve" has no flag ${clip(rawName, 40)}. ${next}`);
    }
    if (OPTIONS[name as keyof typeof OPTIONS].type === "boolean") {
      if (value !== undefined) throw new UsageError(`--${name} takes no value. Give it alone.`);
    } else if (!value || (!inlineValue && value.startsWith("-"))) {
      throw new UsageError(`--${name} needs a value. See "lyra mcp serve --help".`);
    }
  }
}
