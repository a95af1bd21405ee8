import { clip, escapeLine } from "@lyra/platform";
import type { AgentEvent, Usage } from "@lyra/runtime";
import { isPlainRead, targetOf } from "@lyra/runtime/internal";
import type { TodoItem, WebSource } from "@lyra/tool-schemas";
import { visible, wrap } from "../terminal/layout.ts";
import { paint } from "../terminal/paint.ts";
import type { Screen } from "../terminal/screen.ts";
import { createActivity } from "./activity.ts";
import { createMarkdownStream, type MarkdownStream } from "./markdown-stream.ts";
import { errorRows, messageRows, noticeRows, retryRows, sourceRows } from "./notices.ts";
import { createReadFold } from "./read-fold.ts";
import { resultCard } from "./result-card.ts";
import { liveTodoRows, todoRows } from "./todo-list.ts";

// Stands for the model among the pieces of work under way.
const MODEL = "";

export interface TurnView {
  show(event: AgentEvent): void;
  /** All that the model thought in this turn, which is shown folded. */
  reasoning(): string;
}

/** Shows one run on the screen as it goes. The person can type `unfold` to read the reasoning, and `save` to keep a script. */
export function createTurnView(screen: Screen, { unfold, save }: { unfold?: string; save?: string } = {}): TurnView {
  const reads = createReadFold();
  /** The calls that run a script which is not saved, and those that had a card. */
  const unsaved = new Set<string>();
  const asked = new Set<string>();
  const targets = new Map<string, string>();
  let reply: { stream: MarkdownStream; printed: boolean } | undefined;
  let thought: { text: string; since: number } | undefined;
  let reasoning = "";
  let todo: TodoItem[] = [];
  let sources: WebSource[] = [];
  let tokens = "";
  let afterCard = false;

  const activity = createActivity(screen, (work, width, height) => {
    const thinking = thought ? wrap(visible(thought.text.slice(-400)).replace(/\s+/g, " "), width - 2).slice(-2) : [];
    const below = [
      ...reads.rows(width),
      ...liveTodoRows(todo, width),
      "",
      ...work,
      ...thinking.map((row) => `  ${paint("dim", row)}`),
    ];
    const open = reply ? [...(reply.printed ? [] : [""]), ...reply.stream.open(width)] : [];
    return [...open, ...below].slice(-Math.max(1, height));
  });

  function awaitModel(doing = "Working"): void {
    if (targets.size === 0) activity.start(MODEL, `${doing}${tokens && paint("dim", ` · ${tokens}`)}`);
  }

  /** Prints rows after a blank one, except that cards follow each other closely. */
  function print(rows: string[], isCard = false): void {
    if (rows.length === 0) return;
    endReads();
    printRows(rows, isCard);
  }

  function printRows(rows: string[], isCard: boolean): void {
    screen.print(rows[0] === "" || (isCard && afterCard) ? rows : ["", ...rows]);
    afterCard = isCard;
  }

  function endReads(): void {
    const folded = reads.end(screen.width());
    if (folded.length > 0) screen.print(folded);
  }

  function printResult({ id, result }: Extract<AgentEvent, { type: "tool_result" }>, width: number): void {
    const rows = resultCard(result, width, { target: targets.get(id) });
    if (asked.delete(id) || !isPlainRead(result)) {
      const canSave = unsaved.has(id) && result.ok && save;
      print([...rows, ...(canSave ? noticeRows(`  To keep this script: ${save}`, width) : [])], true);
    } else if (!reads.fold(result.tool)) printRows(rows, true);
  }

  function printReply(rows: string[]): void {
    if (!reply || rows.length === 0) return;
    if (reply.printed) screen.print(rows);
    else print(rows);
    reply.printed = true;
  }

  function endThought(): void {
    if (!thought) return;
    const seconds = Math.max(1, Math.round((performance.now() - thought.since) / 1000));
    print(noticeRows(`▸ Thought for ${seconds} s${unfold ? ` (${unfold})` : ""}`, screen.width()), true);
    reasoning += `${thought.text.trim()}\n\n`;
    thought = undefined;
  }

  function endReply(): void {
    endThought();
    printReply(reply?.stream.open(screen.width()) ?? []);
    reply = undefined;
  }

  function show(event: AgentEvent): void {
    const width = screen.width();
    switch (event.type) {
      case "reasoning":
        thought ??= { text: "", since: performance.now() };
        thought.text += event.text;
        awaitModel("Thinking");
        break;
      case "text":
        endThought();
        reply ??= { stream: createMarkdownStream(), printed: false };
        printReply(reply.stream.add(event.text, width));
        awaitModel("Writing");
        break;
      case "retry":
        if (reply?.printed) print(noticeRows("(The reply above was cut off, and does not count.)", width));
        reply = thought = undefined;
        print(retryRows(event, width), true);
        awaitModel();
        break;
      case "usage":
        endReply();
        tokens = describeUsage(event.usage, event.context / event.context_window);
        awaitModel();
        break;
      case "tool_call":
        endReply();
        targets.set(event.id, targetOf(event.arguments));
        if (event.tool === "run_script" && Object(event.arguments).code) unsaved.add(event.id);
        activity.end(MODEL);
        activity.start(event.id, `${escapeLine(clip(event.tool, 80))} ${paint("dim", targets.get(event.id) ?? "")}`);
        break;
      case "approval_request":
        endReads();
        asked.add(event.id);
        afterCard = true;
        break;
      case "progress":
        activity.progress(event.id, event);
        break;
      case "tool_result":
        printResult(event, width);
        targets.delete(event.id);
        activity.end(event.id);
        awaitModel();
        break;
      case "todo":
        todo = event.items;
        break;
      case "sources":
        sources = event.sources;
        break;
      case "user_message":
        endReply();
        print(messageRows(event.text, width));
        break;
      case "notice":
        endReply();
        print(noticeRows(event.message, width));
        break;
      case "summary":
        print(noticeRows("The older turns were summarised, to make room.", width));
        break;
      case "error":
        endReply();
        print(errorRows(event.message, width));
        break;
      case "done":
        endReply();
        endReads();
        activity.stop();
        print(sourceRows(sources, width));
        print(todoRows(todo, width));
        if (event.reason === "cancelled") print([paint("yellow", "■ Stopped")]);
        if (tokens) print(noticeRows(tokens, width));
    }
  }

  awaitModel();
  return { show, reasoning: () => reasoning.trim() };
}

function describeUsage({ input, output }: Usage, shareOfContext: number): string {
  const count = (tokens: number): string => (tokens < 1000 ? String(tokens) : `${Number((tokens / 1000).toFixed(1))}k`);
  // Some servers report no counts.
  const counts = input + output > 0 ? `${count(input)} in, ${count(output)} out, ` : "";
  return `${counts}context ${Math.round(shareOfContext * 100)}%`;
}
