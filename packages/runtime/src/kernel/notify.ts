import type { Core } from "./core.ts";
import { ownCommand } from "./own-command.ts";

// Termux runs a notification's actions without this process's variables. These hold no secret.
const PASSED_ON = ["PATH", "HOME", "PREFIX", "TMPDIR", "TERMUX_VERSION", "LD_PRELOAD"];

export interface Notice {
  /** A later notice with the same id replaces this one. */
  id: string;
  title: string;
  /** Plain text. */
  text: string;
  /** The id of the conversation or request at which a tap opens the app. */
  at?: string;
  /** The id of a request, for a Reject button. There is no Approve: nobody approves what they have not seen. */
  reject?: string;
}

type Withdraw = () => Promise<unknown>;

/** Shows an Android notification where Termux:API works, and does nothing elsewhere. Gives a way to take it back. */
export async function notify(
  core: Pick<Core, "agentEnv" | "dataPath">,
  { id, title, text, at, reject }: Notice,
): Promise<Withdraw> {
  const { findProgram, removeNotification, showNotification } = await import("@lyra/platform/termux");
  const env = core.agentEnv();
  const script = ownCommand();
  const variables = PASSED_ON.filter((name) => env[name]).map((name) => `${name}=${env[name]}`);
  const lyra = script && [
    findProgram(env, "env") ?? "env",
    ...variables,
    `LYRA_HOME=${core.dataPath()}`,
    process.execPath,
    script,
  ];
  const shown = await showNotification(
    {
      id: `lyra-${id}`,
      title,
      text,
      ...(lyra && { onTap: [...lyra, "serve", "--at", at ?? "chat"] }),
      ...(lyra && reject && { buttons: [{ label: "Reject", run: [...lyra, "approvals", "reject", reject] }] }),
    },
    env,
  );
  return async () => shown && removeNotification(`lyra-${id}`, env);
}

/** Tells the owner that a request waits, and who asks. */
export function notifyOfRequest(
  core: Pick<Core, "agentEnv" | "dataPath">,
  { id, schedule, request }: { id: string; schedule?: string; request: { summary: string } },
): Promise<Withdraw> {
  const title = `${schedule ?? "Lyra"} needs your approval`;
  return notify(core, { id, title, text: request.summary, at: id, reject: id });
}
