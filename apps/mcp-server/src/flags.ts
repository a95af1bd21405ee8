import { clip } from "@lyra/platform";
import {
  approvalFlags,
  approvedRisk,
  type Flags as FlagTable,
  portOf,
  readFlags,
  UsageError,
  workspaceFlag,
} from "@lyra/runtime/internal/flags";
import type { Risk } from "@lyra/tool-schemas";

const DEFAULT_PORT = 8791;

export const FLAGS = {
  tools: { value: "NAMES", multiple: true, about: "Only these tools or families: files,web_search" },
  ...workspaceFlag,
  approve: { ...approvalFlags.approve, about: "Approve ahead up to sensitive, changes or destructive" },
  yes: approvalFlags.yes,
  "ask-on-phone": { about: "Only the owner answers, in the app or with lyra approvals" },
  http: { about: "Speak streamable HTTP, behind a bearer token" },
  host: { value: "ADDRESS", about: "The address to listen on (127.0.0.1)" },
  port: { value: "N", about: `The port to listen on (${DEFAULT_PORT}); 0 picks a free one` },
  "allow-host": { value: "NAME", multiple: true, about: "Also answer to this host name" },
  "new-token": { about: "Replace the stored token; LYRA_MCP_TOKEN gives your own" },
  version: { short: "v", about: "Show the version" },
  help: { short: "h", about: "Show this help" },
} as const satisfies FlagTable;

const rows = Object.entries<FlagTable[string]>(FLAGS).map(
  ([name, { short, value = "", about }]) =>
    `  ${`${short ? `-${short}, ` : ""}--${name} ${value}`.padEnd(18)} ${about}`,
);

export const HELP = `Offers Lyra's tools to an MCP client, by default on standard input and output.

Usage: lyra mcp serve [FLAGS]
       lyra-mcp [FLAGS]

Flags:
${rows.join("\n")}`;

export interface HttpFlags {
  host: string;
  port: number;
  allowHosts: string[];
  newToken?: boolean;
}

export interface ServeFlags {
  help?: boolean;
  version?: boolean;
  tools?: string[];
  workspace?: string;
  approveUpTo?: Risk;
  askOnPhone?: boolean;
  http?: HttpFlags;
}

export function parseFlags(args: string[]): ServeFlags {
  const { flags: values, words } = readFlags("lyra mcp serve", { flags: FLAGS }, args);
  if (words[0] !== undefined) {
    const next = "Give a folder with --workspace DIR, and tools with --tools A,B.";
    throw new UsageError(`"${clip(words[0], 40)}" is one argument too many. ${next}`);
  }
  const { help, version, workspace, host = "127.0.0.1" } = values;
  const tools = values.tools?.flatMap(listed);
  if (tools?.length === 0) throw new UsageError("--tools needs a name, such as: --tools files");
  const stray = ["host", "port", "allow-host", "new-token"].find((name) => name in values);
  if (stray && !values.http) throw new UsageError(`--${stray} is for HTTP. Add --http.`);

  const http: HttpFlags = {
    host: host.replace(/^\[(.*)\]$/, "$1"),
    port: portOf(values.port, DEFAULT_PORT),
    allowHosts: values["allow-host"]?.flatMap(listed) ?? [],
    newToken: values["new-token"],
  };
  return {
    help,
    version,
    tools,
    workspace,
    approveUpTo: approvedRisk(values),
    askOnPhone: values["ask-on-phone"],
    http: values.http ? http : undefined,
  };
}

const listed = (names: string): string[] => names.split(/[\s,，]+/).filter(Boolean);
