import { shellQuote } from "@lyra/platform";
import { say, type Words } from "@lyra/tool-schemas";
import type { CommandHost } from "../host.ts";
import type { Job } from "../jobs/store.ts";
import type { Launch } from "../process/start.ts";
import { JOB_VARIABLE } from "../process/table.ts";

export interface Script {
  text: string;
  /** A path of the channel's own. Without it the script starts wherever the launcher does. */
  cwd?: string;
}

/** A way to start scripts. Running them, their output and their jobs are the same for all. */
export interface Channel {
  /** One word, which keeps a standing rule to this channel. */
  id: string;
  /** Completes "Run …". */
  place: Words;
  /** Its processes belong to another user, so that their end cannot be confirmed. */
  foreign?: boolean;
  launch(script: Script, job: Job): Launch;
  /** Why a script never began, given what the launcher said, and what mends that. */
  explain(notices: string): Words;
}

// Turns off pagers, prompts and colour. TERM stays real, so that a full-screen program shows itself for what it is.
const QUIET = {
  TERM: "xterm",
  NO_COLOR: "1",
  PAGER: "cat",
  GIT_PAGER: "cat",
  MANPAGER: "cat",
  GIT_EDITOR: "false",
  EDITOR: "false",
  VISUAL: "false",
  GIT_TERMINAL_PROMPT: "0",
  SSH_ASKPASS_REQUIRE: "never",
  DEBIAN_FRONTEND: "noninteractive",
  PIP_NO_INPUT: "1",
  PYTHONUNBUFFERED: "1",
};

/** Runs the script that comes on standard input, and leaves it no input of its own. */
export const RUN_INPUT = 'eval "$(cat)" </dev/null';

// An argument holds 128 KiB at most, and a launcher may quote it again.
const LONGEST_ARGUMENT = 16 * 1024;

function variables(host: CommandHost, job: Job): Record<string, string> {
  return { ...QUIET, ...host.marker, [JOB_VARIABLE]: job.id };
}

/** What every launch has in common. */
export function baseLaunch(host: CommandHost, job: Job): Pick<Launch, "cwd" | "env" | "folder"> {
  return { cwd: job.folder, env: { ...host.env(), ...variables(host, job) }, folder: job.folder };
}

/** Prepares a script for a launcher that takes one line of shell, and passes on neither environment nor folder. */
export function remoteLaunch(
  host: CommandHost,
  job: Job,
  { text, cwd }: Script,
  shell = "sh",
): Omit<Launch, "file" | "args"> & { line: string } {
  const quoted = shellQuote(text);
  const inline = Buffer.byteLength(quoted) <= LONGEST_ARGUMENT;
  const exports = Object.entries(variables(host, job)).map(([name, value]) => `${name}=${shellQuote(value)}`);
  const steps = [
    `export ${exports.join(" ")}`,
    // Spelled so that a launcher which echoes its arguments in an error does not seem to greet.
    `echo began' '${job.id}; echo began' '${job.id} >&2`,
    ...(cwd ? [`cd ${shellQuote(cwd)} || exit`] : []),
    `exec ${shell} -c ${inline ? `${quoted} </dev/null` : shellQuote(RUN_INPUT)}`,
  ];
  const input = inline ? undefined : text;
  return { ...baseLaunch(host, job), line: steps.join("; "), input, greeting: `began ${job.id}\n` };
}

/** What a launcher said, as a sentence of an error. */
export function quoteLauncher(program: string, notices: string): Words {
  return notices
    ? say`${program} said: ${notices.replace(/\s+/g, " ").replace(/\.$/, "")}.`
    : say`${program} gave no answer.`;
}
