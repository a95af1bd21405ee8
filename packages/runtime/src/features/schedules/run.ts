import type { RunHandle, Schedule, ScheduledRun } from "@lyra/local-services";
import type { Kernel } from "../../kernel/kernel.ts";
import { notify } from "../../kernel/notify.ts";
import { openSession } from "../../kernel/session.ts";

type Outcome = Pick<ScheduledRun, "status" | "error">;

/** One run of a schedule: a conversation of its own, whose requests wait in the queue, then a notification. Closes `kernel`. */
export async function runSchedule(
  kernel: Kernel,
  schedule: Schedule,
  handle: RunHandle,
  signal: AbortSignal,
): Promise<Outcome> {
  const { id, title, prompt, model } = schedule;
  try {
    // A run may have been killed before its first message was stored.
    const stored = kernel.database().get("SELECT 1 FROM messages WHERE conversation = ?", handle.conversation ?? "");
    const conversation = stored ? handle.conversation : undefined;
    const session = openSession(kernel, {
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
    const [last] = outcome.status === "finished" ? kernel.history.messages(session.id, { last: 1 }) : [];
    const answer = last?.message.role === "assistant" ? last.message.content : "";
    await notify(kernel, `task-${id}`, `${title}: ${outcome.status}`, outcome.error ?? answer);
    return outcome;
  } finally {
    await kernel.close();
  }
}
