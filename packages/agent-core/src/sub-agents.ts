import type { Gate } from "@lyra/approval-audit";
import { clip, mergePrivate } from "@lyra/platform";
import {
  type ConversationState,
  defineTool,
  type FileChange,
  joined,
  LyraError,
  say,
  type Tool,
  type ToolContext,
  told,
  toolWords,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/agents";
import { createAgent } from "./agent.ts";
import type { StopReason } from "./events.ts";
import type { Usage } from "./messages.ts";
import type { Model } from "./model.ts";
import { fit } from "./tokens.ts";

const MOST_AT_ONCE = 3;
const MOST_STEPS = 50;
const REPORT_TOKENS = 4000;
const ROLE =
  "You are a sub-agent. Do the one task given, then report: the agent that sent you reads only your last message.";
const READ_ONLY = "The task is read-only, so every change is refused.";

export interface SubAgentOptions {
  /** Gives the gate that the tool is put behind. */
  gate(): Gate;
  model(context: ToolContext): Model | Promise<Model>;
  instructions?(): string;
  /** As an agent's own option. */
  tellsDate?: boolean;
}

interface Task {
  task: string;
  read_only?: boolean;
}

interface Report {
  status: StopReason;
  report: string;
  error?: string;
  usage?: Usage;
  changes: FileChange[];
  notices: Words[];
}

/** What the parent has read and been told holds for its sub-agent too; only the plan and the tools start afresh. */
function inherit({
  todo: _todo,
  families: _families,
  sources: _sources,
  ...known
}: ConversationState): ConversationState {
  return { ...structuredClone(known), subAgent: true };
}

function carryBack(parent: ConversationState, child: ConversationState): void {
  mergePrivate(parent, child);
  const added = (child.sources ?? []).filter(({ url }) => !parent.sources?.some((source) => source.url === url));
  if (added.length > 0) parent.sources = [...(parent.sources ?? []), ...added];
}

/** The gate as a sub-agent has it: every call goes through its parent's context, and so has no more rights. */
function innerGate(gate: Gate, context: ToolContext, state: ConversationState, readOnly?: boolean): Gate {
  return {
    ...gate,
    families: () => gate.families().filter(({ name }) => name !== schemas.runSubAgents.family),
    call(tool, args, { id, signal } = {}) {
      // The task is the model's writing, so an address or a word in it is not one that the person typed.
      state.typedUrls = context.state.typedUrls;
      state.typedWords = context.state.typedWords;
      // The id tells which call of the conversation a change belongs to.
      const inner = `${context.id}_${id}`;
      return context
        .call(tool, args, { id: inner, signal, state, readOnly })
        .finally(() => carryBack(context.state, state));
    },
  };
}

async function runTask(
  options: SubAgentOptions,
  context: ToolContext,
  { task, read_only }: Task,
  label: Words,
): Promise<Report> {
  const state = inherit(context.state);
  const agent = createAgent({
    model: await options.model(context),
    gate: innerGate(options.gate(), context, state, read_only),
    instructions: [ROLE, read_only && READ_ONLY, options.instructions?.()].filter(Boolean).join("\n"),
    conversation: { messages: [], state },
    maxSteps: MOST_STEPS,
    tellsDate: options.tellsDate,
  });
  const report: Report = { status: "failed", report: "", changes: [], notices: [] };
  for await (const event of agent.run(task, { signal: context.signal })) {
    if (event.type === "tool_call") context.progress(told(say`${label}: ${toolWords(clip(event.tool, 64))}`));
    if (event.type === "notice") report.notices.push(say`${label}: ${event.words ?? event.message}`);
    if (event.type === "tool_result") report.changes.push(...event.result.file_changes);
    if (event.type === "error") report.error = event.message;
    if (event.type === "done") Object.assign(report, { status: event.reason, usage: event.usage });
  }
  const last = agent.conversation.messages.findLast((message) => message.role === "assistant");
  return { ...report, report: fit(last?.content ?? "", REPORT_TOKENS) };
}

/** `run_sub_agents`: gives each task a fresh context, the same gate and approver, and no more rights. */
export function createSubAgentTools(options: SubAgentOptions): Tool[] {
  const tool = defineTool(schemas.runSubAgents, ({ tasks }, context) => {
    if (context.state.subAgent)
      throw new LyraError("blocked", "A sub-agent cannot start others. Do the task yourself.");
    return worded({
      risk: "safe",
      summary: tasks.length === 1 ? say`Run 1 sub-agent` : say`Run ${tasks.length} sub-agents`,
      effects: [],
      async run() {
        const reports: Report[] = [];
        const waiting = tasks.entries();
        const work = async (): Promise<void> => {
          for (const [index, task] of waiting)
            reports[index] = await runTask(options, context, task, say`Task ${index + 1}`);
        };
        await Promise.all(Array.from({ length: MOST_AT_ONCE }, work));
        const content = { tasks: reports.map(({ changes: _changes, notices: _notices, ...report }) => report) };
        if (context.signal.aborted) throw new LyraError("cancelled", "Cancelled before all had finished.", { content });
        const notices = reports.flatMap((report) => report.notices);
        const warning = notices.length > 0 ? joined(notices, "\n") : undefined;
        return { content, file_changes: reports.flatMap(({ changes }) => changes), warning };
      },
    });
  });
  return [tool];
}
