import { type Progress, say } from "@lyra/tool-schemas";
import type { Message } from "../messages.ts";
import type { Delta, ModelRequest, Reply } from "../providers/wire.ts";
import { addNotice, type Run } from "../run.ts";
import { parseCalls } from "./parse.ts";
import { firstTool, isWrapped } from "./starts.ts";
import { type CallDetector, endsInExample, watchForCalls } from "./watch.ts";

export interface RecoveredReply extends Reply {
  /** Its calls were written as text. */
  recovered?: boolean;
  /** The reply's one call was written as text that could not be read, so it must not run. */
  unread?: true;
}

/** The offered tools, and those that the prompt only names. */
function namesIn({ system, tools }: ModelRequest): Set<string> {
  return new Set([...tools.map(({ name }) => name), ...(system.match(/\b[a-z]+_\w+(?=,|$)/gm) ?? [])]);
}

function wasAskedAgain(messages: Message[]): boolean {
  const last = messages.findLast(({ role }) => role !== "tool");
  return last?.role === "assistant" && last.calls?.[0]?.unread === true;
}

/** One request. A call that the model writes as text is kept out of the text, and joins the reply's calls. */
export async function recoverCalls(
  run: Run,
  request: ModelRequest,
  onDelta: (delta: Delta) => void,
): Promise<RecoveredReply> {
  const { session, signal, emit } = run;
  if (request.tools.length === 0) return session.model.reply(request, signal, onDelta);
  let tools: Set<string> | undefined;
  let watch: CallDetector | undefined;
  let said = "";
  const show = (text: string): void => {
    said += text;
    onDelta({ type: "text", text });
  };
  const onPiece = (delta: Delta): void => {
    if (delta.type !== "text" || !delta.text) return void onDelta(delta);
    tools ??= namesIn(request);
    // A model that was asked again and sends a code block means the code block.
    watch ??= watchForCalls(tools, !wasAskedAgain(session.conversation.messages));
    show(watch.add(delta.text));
  };
  const onProgress = (progress: Progress): void => emit({ ...progress, type: "progress", id: "", tool: "" });
  const reply = await session.model.reply(request, signal, onPiece, onProgress);
  if (!watch || !tools) return reply;
  const { shown, attempt } = watch.end();
  show(shown);
  // Beside real calls, a written one is an echo of them.
  if (reply.calls.length > 0) return reply;
  if (!attempt) {
    if (endsInExample(said, tools)) addNotice(run, say`The call in that code block was not run.`);
    return reply;
  }
  // With no wrapper and after other words, it may be an example.
  const calls = isWrapped(attempt) || !said.trim() ? parseCalls(attempt) : undefined;
  const recovered = { ...reply, cutBy: undefined, recovered: true };
  if (calls) return { ...recovered, calls };
  return { ...recovered, calls: [{ name: firstTool(attempt, tools) ?? "unnamed", arguments: "" }], unread: true };
}
