import fs from "node:fs";
import type { AgentEvent } from "@lyra/agent-core";
import type { RunHandle, Schedule, ScheduledRun } from "@lyra/local-services";
import { changeRun, hasLapsed, isStillClaimed } from "@lyra/local-services/internal";
import { mapContent, type Plan, reasonFor, riskAtMost, say, spell, type Text, type Words } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { notify } from "../../kernel/notify.ts";
import { openSession, type Session } from "../../kernel/session.ts";
import { briefing, opening } from "./briefing.ts";
import { uploadsToPage } from "./events.ts";
import { FREE_READS, isAllowed } from "./grants.ts";
import { endedBy, modelOutcome, type Outcome, scriptOutcome } from "./outcome.ts";
import { findCode, openSchedules, SOURCE } from "./store.ts";

type Ending = Outcome & Pick<ScheduledRun, "conversation" | "retryAt" | "acted"> & { repeat?: boolean };

/** The schedule as it is stored now, while this run is still wanted. */
const current = (kernel: Kernel, schedule: Schedule): Schedule | undefined =>
  openSchedules(kernel)
    .list()
    .find((stored) => isStillClaimed(schedule, stored));

/** Stored before the change is made, so that no run which may have made one is repeated. */
function noteActing(kernel: Kernel, schedule: Schedule, { risk, effects }: Pick<Plan, "risk" | "effects">): void {
  if (riskAtMost(risk, "sensitive")) return;
  const isFiles = effects.every(({ action }) => ["read", "write", ...FREE_READS].includes(action));
  changeRun(openSchedules(kernel), schedule, (lastRun) => ({
    lastRun: { ...lastRun, acted: isFiles && lastRun.acted !== "more" ? "files" : "more" },
    ...(effects.some((effect) => uploadsToPage(kernel, schedule, effect)) && { published: true }),
  }));
}

/** The kernel as one run sees it: with a briefing, and a gate that knows the task's grants. */
function forRun(kernel: Kernel, schedule: Schedule): Kernel {
  const brief = briefing(schedule, new Date());
  const hadLapsed = hasLapsed(schedule, findCode(kernel));
  // Read for each call, so that a grant that is taken away ends at once.
  function granted(tool: string, plan: Plan): boolean | "destructive" {
    const stored = current(kernel, schedule);
    if (!stored?.allow || hadLapsed || hasLapsed(stored, findCode(kernel))) return false;
    // Grants that were given meanwhile to another prompt or script are not this run's.
    if (stored.prompt !== schedule.prompt || stored.script?.digest !== schedule.script?.digest) return false;
    const open = kernel.files().private ? undefined : fs.realpathSync(schedule.workspace);
    if (!isAllowed(stored.allow, open, tool, plan)) return false;
    noteActing(kernel, schedule, plan);
    return "destructive";
  }
  return {
    ...kernel,
    features: [...kernel.features, { name: "scheduled-run", instructions: () => brief }],
    gate: () => ({
      ...kernel.gate(),
      call(tool, args, call) {
        if (call?.state) call.state.automaticRun = call.conversation;
        const asked = new Map<string, Pick<Plan, "risk" | "effects">>();
        return kernel.gate().call(tool, args, {
          ...call,
          granted,
          onApproval(event) {
            if (event.type === "approval_request") asked.set(event.id, event);
            else if (event.approved) noteActing(kernel, schedule, asked.get(event.id) as Plan);
            call?.onApproval?.(event);
          },
        });
      },
    }),
  };
}

/** Every run would stop there until the day ends. A script cannot be continued, so it gets the same things again. */
function stoppedAtCap({ script }: Schedule, why: Text): Ending {
  const retryAt = new Date(new Date().setHours(24, 0, 0, 0)).toISOString();
  const waits = say`${why} What is new waits until tomorrow, or until you run the task.`;
  return { ...endedBy("failed", waits), retryAt, repeat: !!script };
}

/** Gives how a run ended, if that was early. A no is stored when it comes, so that a kill cannot lose it. */
async function follow(
  kernel: Kernel,
  schedule: Schedule,
  events: AsyncIterable<AgentEvent>,
  signal: AbortSignal,
): Promise<Ending | undefined> {
  const asked = new Map<string, Text>();
  let failure: Text | undefined;
  let reason = "finished";
  let atCap: Text | undefined;
  for await (const event of events) {
    if (event.type === "error") failure = event.words ?? event.message;
    if (event.type === "error" && event.field === "dailyDollars") atCap = failure;
    if (event.type === "tool_result" && event.result.error_detail?.field === "dailyDollars" && schedule.script)
      atCap = event.result.error_detail.problem;
    if (event.type === "done") reason = event.reason;
    if (event.type === "approval_request") asked.set(event.id, event.words?.summary ?? event.summary);
    if (event.type !== "approval_resolved" || event.approved || signal.aborted) continue;
    const summary = asked.get(event.id) ?? "";
    const { error, words } = event.expired
      ? endedBy("expired", say`Nobody answered in time, so this was not done: ${summary}`)
      : endedBy("incomplete", say`This was not approved, and so not done: ${summary}`);
    const unanswered = event.expired ? spell(summary) : undefined;
    changeRun(openSchedules(kernel), schedule, (lastRun) => ({ lastRun: { ...lastRun, error, words, unanswered } }));
  }
  if (reason === "cancelled")
    return { ...endedBy("cancelled", say`The background service was stopped.`), repeat: true };
  if (atCap && schedule.timing.schedule_type === "event") return stoppedAtCap(schedule, atCap);
  if (failure || reason !== "finished") return endedBy("failed", failure ?? say`It ended early (${reason}).`);
  return undefined;
}

/** How far a script had come with its changes when its process was killed. */
function progressOf({ scopes }: Kernel, { acted, conversation }: ScheduledRun): "none" | "some" | "all" {
  if (acted !== "files") return acted ? "some" : "none";
  const change = scopes.undo.recorder.newestFirst(["json", "pending"]).find((one) => one.conversation === conversation);
  return !change ? "none" : change.shelf === "json" ? "all" : "some";
}

function begin(kernel: Kernel, schedule: Schedule, session: Session, signal: AbortSignal): AsyncIterable<AgentEvent> {
  const { script, lastRun } = schedule;
  const [last] = session.stored() ? kernel.history.messages(session.id, { last: 1 }) : [];
  // A script only drafts until it is let act, so one that was killed before that starts afresh.
  const isAfresh = script && lastRun && !session.interrupted() && progressOf(kernel, lastRun) === "none";
  if (last && !isAfresh) return session.resume({ signal });
  const { prompt, input } = opening(kernel, schedule);
  if (!script) return session.run(prompt, { signal });
  const args = { name: script.name, input, timeout_seconds: 600 };
  return session.call({ prompt, tool: "run_script", arguments: args }, { signal });
}

async function judge(kernel: Kernel, schedule: Schedule, conversation: string): Promise<Outcome> {
  const stored = current(kernel, schedule) ?? schedule;
  const { error, words, unanswered } = stored.lastRun ?? {};
  if (error) return { status: unanswered ? "expired" : "incomplete", error, words };
  const messages = kernel.history.messages(conversation).map(({ message }) => message);
  if (!schedule.script) return modelOutcome(kernel, stored, messages);
  const outcome = scriptOutcome(messages);
  // The kill came after the last change, and cost only the script's own words.
  const wasDone = outcome.error && schedule.lastRun && progressOf(kernel, schedule.lastRun) === "all";
  return wasDone ? { status: "finished" } : outcome;
}

async function work(kernel: Kernel, schedule: Schedule, handle: RunHandle, signal: AbortSignal): Promise<Ending> {
  const { title, model, script } = schedule;
  const isStored = (id = ""): boolean => !!kernel.database().get("SELECT 1 FROM messages WHERE conversation = ?", id);
  // A run may have been killed before its first message was stored.
  const conversation = isStored(handle.conversation) ? handle.conversation : undefined;
  const options = { conversation, title, model, source: SOURCE, queue: true, unattended: true };
  const session = openSession(forRun(kernel, schedule), options);
  handle.began(session.id);
  const [last] = conversation ? kernel.history.messages(conversation, { last: 1 }) : [];
  // A script's one call has its result, so nothing is left to run.
  const hasEnded = script && last?.message.role === "tool" && last.message.result.error_code !== "outcome_unknown";
  const early = hasEnded ? undefined : await follow(kernel, schedule, begin(kernel, schedule, session, signal), signal);
  const ending = early ?? (await judge(kernel, schedule, session.id));
  const { lastRun } = current(kernel, schedule) ?? {};
  // A commit that failed, as on a full disk, was taken back whole, so the same things can be given again.
  const changedNothing = script && ending.status === "failed" && lastRun && progressOf(kernel, lastRun) === "none";
  return {
    ...ending,
    ...(changedNothing && { acted: undefined }),
    conversation: isStored(session.id) ? session.id : undefined,
  };
}

function endTitle(title: string, status: Outcome["status"]): Words {
  if (status === "finished") return say`${title}: finished`;
  if (status === "failed") return say`${title}: failed`;
  return status === "cancelled" ? say`${title}: cancelled` : say`${title}: did not finish`;
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ");

async function report(kernel: Kernel, { id, title }: Schedule, ending: Ending): Promise<void> {
  const { status, error, words, news, conversation } = ending;
  if (!error && !news) return;
  await notify(kernel, {
    id: `task-${id}`,
    title: endTitle(title, status),
    text: mapContent(words ?? error ?? (await import("./plain-text.ts")).plainText(news ?? ""), oneLine),
    at: conversation,
  });
}

/** One run of a schedule: a conversation of its own, whose requests wait in the queue, then a notification. Closes `kernel`. */
export async function runSchedule(
  kernel: Kernel,
  schedule: Schedule,
  handle: RunHandle,
  serviceEnds: AbortSignal,
): Promise<Ending> {
  const signal = AbortSignal.any([serviceEnds, handle.signal ?? serviceEnds]);
  try {
    const ending = await work(kernel, schedule, handle, signal).catch(
      (error: unknown): Ending => endedBy("failed", reasonFor(error)),
    );
    // The owner needs no news of a run that they stopped. Nor does a notification that fails undo the run.
    if (!handle.signal?.aborted) await report(kernel, schedule, ending).catch(() => {});
    const { news, ...stored } = ending;
    return stored;
  } finally {
    await kernel.close();
  }
}
