import type { RunHandle, Schedule, ScheduledRun } from "@lyra/local-services";
import { openCore } from "../../kernel/core.ts";
import { assemble } from "../../kernel/kernel.ts";
import { notify } from "../../kernel/notify.ts";
import type { Environment } from "../../kernel/places.ts";
import { openSession } from "../../kernel/session.ts";

type Outcome = Pick<ScheduledRun, "status" | "error">;

/** One run of a schedule: a conversation of its own, whose requests wait in the queue, then a notification. */
export async function runSchedule(
  schedule: Schedule,
  handle: RunHandle,
  env: Environment,
  signal: AbortSignal,
): Promise<Outcome> {
  const { id, title, prompt, model, workspace } = schedule;
  const core = openCore({ env, workspace });
  try {
    const parts = assemble(core);
    // A run may have been killed before its first message was stored.
    const stored = core.database().get("SELECT 1 FROM messages WHERE conversation = ?", handle.conversation ?? "");
    const conversation = stored ? handle.conversation : undefined;
    const session = openSession(parts, {
      conversation,
      title,
      model,
      source: "schedule",
      queue: true,
      unattended: true,
    });
    handle.began(session.id);

    const outcome: Outcome = { status: "finished" };
    for await (const event of conversation ? session.resume({ signal }) : session.run(prompt, { signal })) {
      if (event.type === "error") Object.assign(outcome, { status: "failed", error: event.message });
      if (event.type === "done" && event.reason === "cancelled") outcome.status = "cancelled";
    }
    const [last] = outcome.status === "finished" ? parts.history.messages(session.id, { last: 1 }) : [];
    const answer = last?.message.role === "assistant" ? last.message.content : "";
    await notify(core, `task-${id}`, `${title}: ${outcome.status}`, outcome.error ?? answer);
    return outcome;
  } finally {
    await core.close();
  }
}
