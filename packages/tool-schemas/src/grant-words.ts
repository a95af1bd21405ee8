import type { Risk } from "./plan.ts";

/** What each kind of standing rule allows, all of it. `{}` stands for its scope. */
const BY_ACTION = {
  read: "Read and list anything under {}",
  write: "Create, change and move, but not delete, anything under {}",
  delete: "Delete anything under {}",
  connect: "Contact {} on the web",
  "send-private-data": "Send private data that Lyra has read to {}",
  "use-site": "Click, type and send forms on {}",
  "use-sign-in": "Open {} signed in as you",
  see: "Read the phone's {}",
  use: "Use the phone's {}",
  upload: "Upload new files into {}",
  "flag email": "Mark and flag email in the account {}",
  "draft email": "Save drafts in the account {}",
} as const;

const OTHERS = {
  port: "Contact the private address {}, port {}",
  mcp: "Call {2} on the MCP server {1}, with any arguments",
  exactly: "Run exactly “{}” in {} ({})",
  reading: "Run “{}” with any arguments that only read, in any folder ({})",
  starting: "Run “{}” with any arguments that are not destructive, in any folder ({})",
  unknown: "Allow “{}” on {}",
} as const;

export type GrantPhrase = (typeof BY_ACTION)[keyof typeof BY_ACTION] | (typeof OTHERS)[keyof typeof OTHERS];

/** A rule as a phrase that a host can translate, and the values for its `{}`, in turn, or its `{1}` and `{2}`. */
export function grantWords(grant: { action: string; scope: string; risk: Risk }): [GrantPhrase, ...string[]] {
  const { action, scope, risk } = grant;
  if (Object.hasOwn(BY_ACTION, action)) return [BY_ACTION[action as keyof typeof BY_ACTION], scope];
  const [first = "", ...words] = scope.split(" ");
  const rest = words.join(" ");
  if (action === "connect-private" && words[1]) return [OTHERS.port, first, words[1]];
  if (action === "mcp") return [OTHERS.mcp, first, rest];
  if (action === "run") return [risk === "sensitive" ? OTHERS.reading : OTHERS.starting, rest, first];
  if (action !== "run-exactly") return [OTHERS.unknown, action, scope];
  const end = rest.lastIndexOf("\n");
  return [OTHERS.exactly, rest.slice(0, end), rest.slice(end + 1), first];
}
