import { LyraError, say } from "@lyra/tool-schemas";
import { parse } from "shell-quote";
import type { McpServer } from "./server.ts";

const VARIABLE = /^([A-Za-z_]\w*)=(.*)$/s;
/** What is escaped or quoted, a comment, and then a `#` inside a word or a quote with no end. */
const SPECIAL = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?<!\S)#.*|([#'"])/gs;

/** The library takes the `#` of `github:me/server#v2` for a comment, and passes over a quote that is not closed. */
function entriesOf(line: string): ReturnType<typeof parse> {
  const escaped = line.replace(SPECIAL, (found, lone?: string) => {
    if (lone && lone !== "#")
      throw new LyraError("bad_arguments", say`A quote in that command is not closed. Close it.`);
    return lone ? "\\#" : found;
  });
  try {
    return parse(escaped, (variable) => (variable ? `\${${variable}}` : "$"));
  } catch {
    throw new LyraError("bad_arguments", say`A variable in that command is not whole. Check its braces.`);
  }
}

/** `npx -y @scope/server-memory@1` gives `memory`. */
function nameFrom(command: string, args: string[]): string {
  const word =
    args.find((arg) => /mcp|server/i.test(arg) && !arg.startsWith("-")) ??
    args.find((arg) => !arg.startsWith("-")) ??
    command;
  const parts = word.replace(/(?<=.)@.*|:.*|\.\w+$/, "").split("/");
  const plain = parts.map((part) =>
    part.replace(/@|\b(mcp|server|index|dist|main)\b/gi, "").replace(/^[-_.]+|[-_]+$/g, ""),
  );
  return plain.findLast(Boolean) ?? command;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(?=$|[:/])/i;
/** What no program's name looks like: a host with a port, an IP address, or a domain with a path or a usual ending. */
const BARE_ADDRESS =
  /^(([\w.-]+|\[[\da-f:]+\]):\d+(\/\S*)?|(localhost|\d+(\.\d+){3}|([\w-]+\.)+(com|net|org|io|dev|ai|app|cn))(\/\S*)?|([\w-]+\.)+[a-z]{2,}\/[^\s.]*)$/i;

/** Gives an address that was typed with no scheme its `https://`, or on this device `http://`. Other text stays. */
export function withScheme(text: string): string {
  if (BARE_ADDRESS.test(text)) return `${LOOPBACK.test(text) ? "http" : "https"}://${text}`;
  if (/^https?[:：/]/i.test(text) && !/^https?:\/\/\S+$/i.test(text))
    throw new LyraError("bad_arguments", say`Start the address with https:// or http://, and leave out any spaces.`);
  return text;
}

/** A URL, or the one command that a README says to run. No shell runs it, so variables stay as typed. */
export function parseCommandLine(line: string, name?: string): McpServer {
  if (/^\w+:\/\/\S+$/.test(line))
    return { name: name ?? URL.parse(line)?.hostname.replace(/^(mcp|www|api)\.|\.[a-z]+$/g, "") ?? "", url: line };
  const joined = line.replace(/^\$ /, "").replace(/\\\r?\n/g, " ");
  const entries = entriesOf(joined).filter((entry) => typeof entry === "string" || !("comment" in entry));
  const words = entries.map((entry) => (typeof entry === "object" && "pattern" in entry ? entry.pattern : entry));
  if (joined.includes("\n") || !words.every((word) => typeof word === "string"))
    throw new LyraError(
      "bad_arguments",
      say`That is more than one plain command. Give only the one that starts the server.`,
    );
  const start = words.findIndex((word) => !VARIABLE.test(word));
  const [command, ...args] = start < 0 ? [] : words.slice(start);
  if (!command)
    throw new LyraError("bad_arguments", say`That names no program. Give a command, a URL or mcpServers JSON.`);
  const env = Object.fromEntries(words.slice(0, start).map((word) => VARIABLE.exec(word)?.slice(1) ?? []));
  return { name: name ?? nameFrom(command, args), command, args, env };
}
