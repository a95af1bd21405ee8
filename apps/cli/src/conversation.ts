import type { Session } from "@lyra/runtime";
import { type Invocation, UsageError } from "./command.ts";
import type { conversationFlags } from "./flags.ts";

/** The conversation that `--continue` or `--resume` names, or else a new one. */
export function chosenSession({ lyra, attendant, flags }: Invocation<typeof conversationFlags>): Session {
  if (flags.continue && flags.resume) throw new UsageError("Give --continue or --resume, not both.");
  const conversation = flags.continue ? lyra.history.latest().id : flags.resume;
  return lyra.session({ ...attendant, conversation, model: flags.model });
}
