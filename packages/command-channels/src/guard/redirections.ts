import { say } from "@lyra/tool-schemas";
import type { HereDoc, Redirection } from "unbash";
import { checkNames } from "./data-folder.ts";
import { isBlockDevice, resolvePath } from "./paths.ts";
import { bestGuess, DOWNLOAD, hasPlaceholders, isCertain, UNKNOWN } from "./placeholders.ts";
import { noteTargets, redirectionAction } from "./reach.ts";
import { cwdOf, type Shell, type WalkContext } from "./shell-state.ts";
import { expandQuoted, expandValue, expandWord, PIPE_FILE } from "./words.ts";

const SINKS = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;

/** Judges redirections, and returns a guess at the standard input that they leave. */
export function redirect(redirections: readonly Redirection[], shell: Shell, context: WalkContext): string {
  let { stdin } = context;
  for (const redirection of redirections) {
    if (redirection.descriptor?.type === "FileDescriptorVariable") {
      context.analysis.findings.opaque(`{${redirection.descriptor.name}}`, "sets a variable");
    }
    if (redirection.type === "HereDoc") stdin = hereDocument(redirection, shell, context);
    else if (!redirection.target) continue;
    else if (redirection.type === "HereString") stdin = expandValue(redirection.target, shell, context);
    else {
      const { operator, target } = redirection;
      const source = `${operator} ${target.text}`;
      for (const word of expandWord(target, shell, context)) {
        if (operator.endsWith("&") && /^(\d+-?|-)$/.test(word)) continue;
        checkNames([word], source, shell, context);
        if (operator.includes(">")) write(word, operator, source, shell, context);
        if (operator.startsWith("<")) stdin = read(word, source, context);
      }
    }
  }
  return stdin;
}

function hereDocument({ body, delimiter }: HereDoc, shell: Shell, context: WalkContext): string {
  if (body.parts) return expandQuoted(body.parts, shell, context);
  return delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, "$1");
}

function read(word: string, source: string, { analysis }: WalkContext): string {
  if (word.startsWith(PIPE_FILE)) return word.slice(PIPE_FILE.length);
  const network = /^\/dev\/(tcp|udp)\//.test(bestGuess(word));
  if (network || !isCertain(word)) analysis.findings.opaque(source, "may open a network connection");
  return network ? DOWNLOAD : UNKNOWN;
}

function write(word: string, operator: string, source: string, shell: Shell, context: WalkContext): void {
  const { findings } = context.analysis;
  const path = resolvePath(word, cwdOf(shell));
  if (SINKS.test(path)) return;
  noteTargets({ action: redirectionAction(operator), words: [word], shallow: true }, shell, context);
  if (isBlockDevice(path)) findings.raise("blocked", source, "writes to a block device");
  if (path === "/proc/sysrq-trigger") findings.raise("destructive", source, say`can halt the system`);
  // What lies behind /dev and /proc is not the file that the path names.
  if (hasPlaceholders(path) || /^\/(dev|proc)\//.test(path) || context.remote) {
    findings.opaque(source, "writes to a place that cannot be known");
  } else {
    findings.raise("changes", source, "writes a file");
    findings.writes.add(path);
    // After a link, `..` leads somewhere other than the path says.
    if (word.split("/").includes("..")) findings.command(source);
  }
}
