import { setTimeout as sleep } from "node:timers/promises";
import type { ApprovalRequest } from "@lyra/approval-audit";
import { say, type Text } from "@lyra/tool-schemas";
import type { Core } from "./core.ts";
import { ownCommand } from "./own-command.ts";
import { inOwnersLanguage } from "./store/phrases.ts";

// Termux runs a notification's actions without this process's variables. These hold no secret.
const PASSED_ON = ["PATH", "HOME", "PREFIX", "TMPDIR", "TERMUX_VERSION", "LD_PRELOAD"];

export interface Notice {
  /** A later notice with the same id replaces this one. */
  id: string;
  /** Words are shown in the owner's language. */
  title: Text;
  /** Plain text. */
  text: Text;
  /** The id of the conversation or request at which a tap opens the app. */
  at?: string;
  /** The id of a request, for a Reject button. There is no Approve: nobody approves what they have not seen. */
  reject?: string;
}

const TRIES = 3;
const RETRY_MS = 10_000;

type Withdraw = () => Promise<unknown>;

/**
 * Shows an Android notification where Termux:API works, and does nothing elsewhere. Gives a way to take it back. With
 * `until`, one that Termux:API did not take is tried again, as long as that has not aborted.
 */
export async function notify(
  core: Pick<Core, "agentEnv" | "dataPath" | "database">,
  { id, title, text, at, reject }: Notice,
  until?: AbortSignal,
): Promise<Withdraw> {
  const { findProgram, removeNotification, showNotification } = await import("@lyra/platform/termux");
  const env = core.agentEnv();
  const spelt = inOwnersLanguage(core.database);
  const script = ownCommand();
  const variables = PASSED_ON.filter((name) => env[name]).map((name) => `${name}=${env[name]}`);
  const lyra = script && [
    findProgram(env, "env") ?? "env",
    ...variables,
    `LYRA_HOME=${core.dataPath()}`,
    process.execPath,
    script,
  ];
  if (!findProgram(env, "termux-notification")) return async () => {};
  const notification = {
    id: `lyra-${id}`,
    title: spelt(title),
    text: spelt(text),
    ...(lyra && { onTap: [...lyra, "serve", "--at", at ?? "chat"] }),
    ...(lyra && reject && { buttons: [{ label: spelt(say`Reject`), run: [...lyra, "approvals", "reject", reject] }] }),
  };
  for (let tries = 1; !(await showNotification(notification, env)) && until && tries < TRIES; tries++) {
    if (!(await sleep(RETRY_MS, true, { signal: until }).catch(() => false))) break;
  }
  // One that was too slow to be waited for may have appeared all the same.
  return () => removeNotification(notification.id, env);
}

/** Tells the owner that a request waits, and who asks. */
export function notifyOfRequest(
  core: Pick<Core, "agentEnv" | "dataPath" | "database">,
  { id, schedule, request }: { id: string; schedule?: string; request: Pick<ApprovalRequest, "summary" | "words"> },
  until: AbortSignal,
): Promise<Withdraw> {
  const title = say`${schedule ?? "Lyra"} needs your approval`;
  return notify(core, { id, title, text: request.words?.summary ?? request.summary, at: id, reject: id }, until);
}
