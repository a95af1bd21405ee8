import { setTimeout as sleep } from "node:timers/promises";
import { clip } from "@lyra/platform";
import type { Ending, Fork, WaitingApproval } from "@lyra/runtime";
import { titlesOf } from "@lyra/runtime/internal";
import { type Progress, reasonFor, type TodoItem, told } from "@lyra/tool-schemas";
import type { AppHost } from "./api/procedure.ts";
import { type Entry, entriesBefore, entriesBetween } from "./entries.ts";
import { emptyLive, type Live } from "./live.ts";
import { watchRevision } from "./revision.ts";
import type { WaitingQuestion } from "./runs.ts";

// Other processes, such as a schedule's, are seen only by looking in the store.
const POLL_MS = 1000;
const FRAME_MS = 40;

export interface ChatState extends Omit<Live, "text" | "reasoning"> {
  title: string;
  /** `elsewhere` is in another process, which this one cannot stop. */
  running?: "here" | "elsewhere";
  todo: TodoItem[];
  /** Messages that will join at the next step, or with the next run if a kill came first. */
  queued: string[];
  /** The runs that were stopped or failed, by the position of their last message. */
  endings: Record<number, Ending>;
  forks: Fork[];
}

/** With its conversation's title. */
export type NamedApproval = WaitingApproval & { title?: string };

/** Keep this many characters of the text so far, then add these. */
export type TextUpdate = [keep: number, add: string];

/** What has changed since the last update. The first one has everything. */
export interface Update {
  /** There when anything stored may have changed. */
  revision?: number;
  /** The entries so far no longer hold, as after a restore. */
  afresh?: true;
  approvals?: NamedApproval[];
  questions?: WaitingQuestion[];
  reversing?: Record<string, Progress>;
  entries?: Entry[];
  chat?: ChatState;
  text?: TextUpdate;
  reasoning?: TextUpdate;
}

function splice(before: string | undefined, now: string): TextUpdate | undefined {
  if (before === now) return undefined;
  const keep = before && now.startsWith(before) ? before.length : 0;
  return [keep, now.slice(keep)];
}

/** The page shows a preview's parts, which say all that its text does. */
function withoutRepeats(request: WaitingApproval["request"]): WaitingApproval["request"] {
  const { parts, preview, words } = request;
  if (!parts || !preview) return request;
  return { ...request, preview: { ...preview, text: "" }, words: { ...words, text: undefined } };
}

/**
 * Brings a page up to date, and keeps it so. It sends the present state and not a log of events, so a page that was
 * away for any time needs only `from`, the first position that it lacks.
 */
export async function* updates(
  { lyra, runs }: AppHost,
  conversation: string | undefined,
  from: number,
): AsyncGenerator<Update> {
  const sent: Record<string, string> = {};
  const revision = watchRevision(lyra.places().data);
  let next = from;

  function ifNew<Value>(name: string, value: Value, mark: unknown = value): Value | undefined {
    const before = sent[name];
    sent[name] = JSON.stringify(mark);
    return sent[name] === before ? undefined : value;
  }

  function chatUpdate(id: string): Update {
    const here = runs.find(id);
    const { text, reasoning, ...live } = here?.live ?? emptyLive();
    const chat: ChatState = {
      ...live,
      title: "",
      todo: [],
      queued: [],
      endings: {},
      forks: [],
      running: here?.running ? "here" : undefined,
    };
    const update: Update = { text: splice(sent.text, text), reasoning: splice(sent.reasoning, reasoning) };
    Object.assign(sent, { text, reasoning });
    let queued = here?.unsent ?? [];
    try {
      const { title, length, running, state } = lyra.history.get(id);
      Object.assign(chat, { title, todo: state.todo ?? [] }, running && !chat.running && { running: "elsewhere" });
      if (length < next) [update.afresh, next] = [true, 0];
      Object.assign(chat, { endings: lyra.history.endings(id), forks: lyra.history.forks(id) });
      queued = [...lyra.history.unread(id), ...queued];
      if (length > next) {
        update.entries = next
          ? entriesBetween(lyra.history, id, next, length)
          : entriesBefore(lyra.history, id, length);
        next = length;
      }
    } catch (error) {
      if (next > 0) [update.afresh, next] = [true, 0];
      // A new conversation is stored a moment after its run starts.
      if (!chat.running && chat.notices.length === 0) chat.notices = [{ kind: "error", ...told(reasonFor(error)) }];
    }
    chat.queued = queued.map((text) => clip(text, 500));
    return { ...update, chat: ifNew("chat", chat) };
  }

  for (;;) {
    const changed = runs.changed();
    const named = titlesOf(lyra.history);
    const approvals = lyra.approvals.list().map((each) => ({
      ...each,
      request: withoutRepeats(each.request),
      title: named(each.request.conversation)?.title,
    }));
    const waiting = approvals.map(({ id }) => id);
    yield {
      revision: ifNew("revision", revision()),
      approvals: ifNew("approvals", approvals, waiting),
      questions: ifNew("questions", runs.questions()),
      reversing: ifNew("reversing", Object.fromEntries(runs.reversing)),
      ...(conversation && chatUpdate(conversation)),
    };
    await Promise.race([changed, sleep(POLL_MS)]);
    await sleep(FRAME_MS);
  }
}
