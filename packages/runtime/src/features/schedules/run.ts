import fs from "node:fs";
import type { AgentEvent } from "@lyra/agent-core";
import type { RunHandle, Schedule, ScheduledRun } from "@lyra/local-services";
import { describeAllow, isStillClaimed } from "@lyra/local-services/internal";
import { formatLocalTime, messageOf } from "@lyra/platform";
import { type Plan, say, type Words } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { notify } from "../../kernel/notify.ts";
import { openSession } from "../../kernel/session.ts";
import { isAllowed } from "./grants.ts";
import { openSchedules } from "./store.ts";

type Outcome = Pick<ScheduledRun, "status" | "error" | "conversation">;

function briefing({ title, allow }: Schedule, now: Date): string {
  const weekday = now.toLocaleDateString("en", { weekday: "long" });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const grants = describeAllow(allow);
  return [
    `This is a run of the scheduled task ${JSON.stringify(title)}. It is now ${weekday}, ${formatLocalTime(now)} (${zone}).`,
    "Nobody is watching, so ask no questions: do the task now, and do not schedule it again.",
    ...(grants.length ? [`Without approval you may: ${grants.join("; ")}.`] : []),
    "A call that needs approval waits for the user, who may not answer.",
    "Your last message becomes a notification, so start it with what matters.",
  ].join(" ");
}

/** The kernel as one run sees it: with a briefing, and a gate that knows the task's grants. */
function forRun(kernel: Kernel, schedule: Schedule): Kernel {
  const brief = briefing(schedule, new Date());
  // Read for each call, so that a grant that is taken away ends at once.
  function granted(tool: string, plan: Plan): boolean {
    const stored = openSchedules(kernel)
      .list()
      .find((stored) => isStillClaimed(schedule, stored));
    const open = kernel.files().private ? undefined : fs.realpathSync(schedule.workspace);
    return !!stored?.allow && isAllowed(stored.allow, open, tool, plan);
  }
  return {
    ...kernel,
    features: [...kernel.features, { name: "scheduled-run", instructions: () => brief }],
    gate: () => ({
      ...kernel.gate(),
      call: (tool, args, call) => kernel.gate().call(tool, args, { ...call, granted }),
    }),
  };
}

/** How a run ended. An expiry is stored when it happens, so that a kill cannot turn the run into a finished one. */
async function follow(kernel: Kernel, schedule: Schedule, events: AsyncIterable<AgentEvent>): Promise<Outcome> {
  const asked = new Map<string, string>();
  let expired = { error: schedule.lastRun?.error, unanswered: schedule.lastRun?.unanswered };
  let failure: string | undefined;
  let reason = "finished";
  for await (const event of events) {
    if (event.type === "error") failure = event.message;
    if (event.type === "done") reason = event.reason;
    if (event.type === "approval_request") asked.set(event.id, event.summary);
    if (event.type !== "approval_resolved" || !event.expired) continue;
    const unanswered = asked.get(event.id);
    expired = { error: `Nobody answered in time, so this was not done: ${unanswered}`, unanswered };
    openSchedules(kernel).change(schedule.id, (stored) =>
      stored?.lastRun && isStillClaimed(schedule, stored)
        ? { ...stored, lastRun: { ...stored.lastRun, ...expired } }
        : stored,
    );
  }
  if (reason === "cancelled") return { status: "cancelled", error: "The background service was stopped." };
  if (failure || reason !== "finished") return { status: "failed", error: failure ?? `It ended early (${reason}).` };
  return expired.error ? { status: "expired", ...expired } : { status: "finished" };
}

async function work(kernel: Kernel, schedule: Schedule, handle: RunHandle, signal: AbortSignal): Promise<Outcome> {
  const { title, prompt, model } = schedule;
  const isStored = (id = ""): boolean => !!kernel.database().get("SELECT 1 FROM messages WHERE conversation = ?", id);
  // A run may have been killed before its first message was stored.
  const conversation = isStored(handle.conversation) ? handle.conversation : undefined;
  const options = { conversation, title, model, source: "schedule", queue: true, unattended: true };
  const session = openSession(forRun(kernel, schedule), options);
  handle.began(session.id);
  const outcome = await follow(
    kernel,
    schedule,
    conversation ? session.resume({ signal }) : session.run(prompt, { signal }),
  );
  return { ...outcome, conversation: isStored(session.id) ? session.id : undefined };
}

function endTitle(title: string, status: Outcome["status"]): Words {
  if (status === "finished") return say`${title}: finished`;
  if (status === "failed") return say`${title}: failed`;
  return status === "cancelled" ? say`${title}: cancelled` : say`${title}: did not finish`;
}

async function report(
  kernel: Kernel,
  { id, title }: Schedule,
  { status, error, conversation }: Outcome,
): Promise<void> {
  const [last] = conversation && !error ? kernel.history.messages(conversation, { last: 1 }) : [];
  const answer = last?.message.role === "assistant" ? last.message.content : "";
  await notify(kernel, {
    id: `task-${id}`,
    title: endTitle(title, status),
    text: error?.replace(/\s+/g, " ") ?? (await import("./plain-text.ts")).plainText(answer),
    at: conversation,
  });
}

/** One run of a schedule: a conversation of its own, whose requests wait in the queue, then a notification. Closes `kernel`. */
export async function runSchedule(
  kernel: Kernel,
  schedule: Schedule,
  handle: RunHandle,
  ending: AbortSignal,
): Promise<Outcome> {
  const signal = AbortSignal.any([ending, handle.signal ?? ending]);
  try {
    const outcome = await work(kernel, schedule, handle, signal).catch(
      (error: unknown): Outcome => ({ status: "failed", error: messageOf(error) }),
    );
    // The owner needs no news of a run that they stopped. Nor does a notification that fails undo the run.
    if (!handle.signal?.aborted) await report(kernel, schedule, outcome).catch(() => {});
    return outcome;
  } finally {
    await kernel.close();
  }
}
