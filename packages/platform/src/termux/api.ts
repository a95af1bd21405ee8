import { joined, LyraError, reasonFor, say, spell, type Words } from "@lyra/tool-schemas";
import { clip } from "../text.ts";
import { type Command, findProgram, type ProgramOptions, runProgram } from "./program.ts";

const USE_TERMUX_API = say`Install the Termux:API app from the same source as Termux, open it once, and let it run in the background.`;
export const NO_TERMUX_API: Words = joined(
  [say`This needs Termux:API. In Termux: pkg install termux-api.`, USE_TERMUX_API],
  " ",
);

// The whole answer, so that a message or a clipboard that quotes these words is not taken for a refusal.
const REFUSAL = /^\s*\{\s*"error":\s*"Please grant the following permission([^"]*)"\s*\}\s*$/;

/** What Android's settings call each permission. */
const SETTINGS_NAMES: [RegExp, Words][] = [
  [/SMS/, say`SMS`],
  [/CONTACTS/, say`Contacts`],
  [/CALL_LOG/, say`Call logs`],
  [/PHONE/, say`Phone`],
  [/CAMERA/, say`Camera`],
  [/AUDIO/, say`Microphone`],
  [/LOCATION/, say`Location`],
];

/** Why `program` cannot be called, if its package is not installed. */
export function termuxApiMissing(env: NodeJS.ProcessEnv, program: string): string | undefined {
  return findProgram(env, program) ? undefined : spell(NO_TERMUX_API);
}

/**
 * Calls a Termux:API program, and gives what it printed: it exits with 0 whatever the app did. Throws `unavailable`
 * for a missing package, app or permission, and `timeout` for a hang, after which the action may still happen.
 */
export async function callTermuxApi(command: Command, options: ProgramOptions): Promise<string> {
  const [program] = command;
  if (!findProgram(options.env, program)) throw new LyraError("unavailable", NO_TERMUX_API);
  if (await appIsAbsent(options)) {
    throw new LyraError("unavailable", say`The Termux:API app is not installed. ${USE_TERMUX_API}`);
  }
  const { ok, stdout, stderr } = await runProgram(command, options).catch((error: unknown) => {
    const hung = error instanceof LyraError && error.code === "timeout";
    throw hung ? new LyraError("timeout", say`${reasonFor(error)} ${USE_TERMUX_API}`) : error;
  });
  const refusal = REFUSAL.exec(stdout);
  if (refusal) throw new LyraError("unavailable", howToGrant(refusal[1] ?? ""));
  if (ok) return stdout;
  const said = clip(`${stdout}${stderr}`.trim(), 300) || "nothing";
  throw new LyraError("failed", say`${program} failed, and printed ${said}. Update it with: pkg upgrade termux-api`);
}

/** As `callTermuxApi`, for a program that answers in JSON. An exception in the app leaves the answer empty or cut. */
export async function askTermuxApi(command: Command, options: ProgramOptions): Promise<object> {
  const printed = await callTermuxApi(command, options);
  let answer: { error?: string; API_ERROR?: string } | undefined;
  try {
    answer = JSON.parse(printed);
  } catch {
    // The text is left out of the message, since it may be half of a private list.
  }
  if (!answer || typeof answer !== "object") {
    const what = printed.trim() ? say`an answer that cannot be read` : say`an empty answer`;
    const next = say`Look for a "Termux:API Error" notification, and try again.`;
    throw new LyraError("failed", say`${command[0]} gave ${what}. ${next}`);
  }
  const problem = answer.API_ERROR ?? answer.error;
  if (problem) throw new LyraError("failed", say`${command[0]}: ${problem}.`);
  return answer;
}

function howToGrant(refusal: string): Words {
  const needed = refusal.match(/(?<=permission\.)\w+/g)?.join(" and ") ?? "a permission";
  const names = SETTINGS_NAMES.filter(([pattern]) => pattern.test(needed)).map(([, name]) => name);
  const restricted = /SMS|CALL_LOG/.test(needed)
    ? say` If that is greyed out, first choose "Allow restricted settings" in the menu of its App info page.`
    : "";
  return say`Termux:API lacks ${needed}, so nothing was done. Allow ${names.length > 0 ? joined(names, " and ") : say`it`} in Android's prompt, or under Settings > Apps > Termux:API > Permissions, and try again.${restricted}`;
}

/** From Termux `pm` often fails with a message, which proves nothing. For an absent app it fails in silence. */
async function appIsAbsent({ env, signal }: ProgramOptions): Promise<boolean> {
  if (!findProgram(env, "pm")) return false;
  const answer = await runProgram(["pm", "path", "com.termux.api"], { env, seconds: 3, signal }).catch(() => undefined);
  return !!answer && !answer.ok && !answer.stdout && !answer.stderr;
}
