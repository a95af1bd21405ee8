import { say } from "@lyra/tool-schemas";
import type { HereDoc, Redirection } from "unbash";
import { checkNames } from "./data-folder.ts";
import { bestGuess, DOWNLOAD, hasMarks, isCertain, UNKNOWN } from "./marks.ts";
import { isBlockDevice, resolvePath } from "./places.ts";
import { cwdOf, type Scene, type Shell } from "./scene.ts";
import { expandQuoted, expandValue, expandWord, PIPE_FILE } from "./words.ts";

const SINKS = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;

/** Judges redirections, and returns a guess at the standard input that they leave. */
export function redirect(redirections: readonly Redirection[], shell: Shell, scene: Scene): string {
  let { stdin } = scene;
  for (const redirection of redirections) {
    if (redirection.descriptor?.type === "FileDescriptorVariable") {
      scene.inquiry.findings.opaque(`{${redirection.descriptor.name}}`, "sets a variable");
    }
    if (redirection.type === "HereDoc") stdin = hereDocument(redirection, shell, scene);
    else if (!redirection.target) continue;
    else if (redirection.type === "HereString") stdin = expandValue(redirection.target, shell, scene);
    else {
      const { operator, target } = redirection;
      const source = `${operator} ${target.text}`;
      for (const word of expandWord(target, shell, scene)) {
        if (operator.endsWith("&") && /^(\d+-?|-)$/.test(word)) continue;
        checkNames([word], source, shell, scene);
        if (operator.includes(">")) write(word, source, shell, scene);
        if (operator.startsWith("<")) stdin = read(word, source, scene);
      }
    }
  }
  return stdin;
}

function hereDocument({ body, delimiter }: HereDoc, shell: Shell, scene: Scene): string {
  if (body.parts) return expandQuoted(body.parts, shell, scene);
  return delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, "$1");
}

function read(word: string, source: string, { inquiry }: Scene): string {
  if (word.startsWith(PIPE_FILE)) return word.slice(PIPE_FILE.length);
  const network = /^\/dev\/(tcp|udp)\//.test(bestGuess(word));
  if (network || !isCertain(word)) inquiry.findings.opaque(source, "may open a network connection");
  return network ? DOWNLOAD : UNKNOWN;
}

function write(word: string, source: string, shell: Shell, scene: Scene): void {
  const { findings } = scene.inquiry;
  const path = resolvePath(word, cwdOf(shell));
  if (SINKS.test(path)) return;
  if (isBlockDevice(path)) findings.raise("blocked", source, "writes to a block device");
  if (path === "/proc/sysrq-trigger") findings.raise("destructive", source, say`can halt the system`);
  // What lies behind /dev and /proc is not the file that the path names.
  if (hasMarks(path) || /^\/(dev|proc)\//.test(path) || scene.remote) {
    findings.opaque(source, "writes to a place that cannot be known");
  } else {
    findings.raise("changes", source, "writes a file");
    findings.writes.add(path);
    // After a link, `..` leads somewhere other than the path says.
    if (word.split("/").includes("..")) findings.command(source);
  }
}
