import { randomUUID } from "node:crypto";
import type { AgentEvent, Lyra, Prompt, Session, WaitingQuestion } from "@lyra/runtime";
import { type DirectCall, noModel, scriptCall } from "@lyra/runtime/internal";
import { LyraError, type Progress, say } from "@lyra/tool-schemas";
import { emptyLive, foldEvent, type Live } from "./live.ts";

const MOST_IDLE = 20;

export type UserPrompt = Exclude<Prompt, string>;
export type { WaitingQuestion };

/** A message, with the call that it stands for if it names a saved script. */
type Unsent = { prompt: UserPrompt; call?: DirectCall };

interface Chat {
  session: Session;
  live: Live;
  /** Messages that came while no turn could take them. */
  unsent: Unsent[];
  run?: { stop: AbortController; ended: Promise<void> };
}

/** The conversations at work in this process. They go on whether or not a page is watching. */
export interface Runs {
  /** Starts a turn, or joins the running one; `/NAME` runs that saved script. Gives the conversation's id. */
  send(conversation: string | undefined, prompt: UserPrompt): string;
  /** Carries on a turn that was cut short. */
  resume(conversation: string): void;
  /** Resumes a conversation whose request or question was just answered, unless some process still has it. */
  carryOn(conversation: string): void;
  stop(conversation: string): void;
  find(conversation: string): { live: Live; running: boolean; unsent: string[] } | undefined;
  /** Those asked here, and those that another process asks or left behind. */
  questions(): WaitingQuestion[];
  reply(question: string, answer: string): void;
  /** Other long work, which `close` waits for. Its signal aborts when the server closes. */
  during(work: (closing: AbortSignal) => Promise<void>): Promise<void>;
  /** How far each undo or redo is, by its call. */
  reversing: Map<string, Progress>;
  /** Tells those who wait in `changed` that there is something new to see. */
  announce(): void;
  changed(): Promise<void>;
  close(): Promise<void>;
}

export function createRuns(lyra: Lyra): Runs {
  const chats = new Map<string, Chat>();
  const questions = new Map<string, { question: WaitingQuestion; answer(text: string): void }>();
  const waitingQuestions = (): WaitingQuestion[] => [...questions.values()].map(({ question }) => question);
  const tasks = new Set<Promise<void>>();
  const closing = new AbortController();
  let change = Promise.withResolvers<void>();

  function announce(): void {
    change.resolve();
    change = Promise.withResolvers();
  }

  async function ask(question: WaitingQuestion, signal: AbortSignal): Promise<string> {
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<string>();
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    questions.set(question.id, { question, answer: resolve });
    announce();
    try {
      return await promise;
    } finally {
      questions.delete(question.id);
      announce();
    }
  }

  function open(conversation?: string): Chat {
    const known = chats.get(conversation ?? "");
    if (known?.run) return known;
    if (conversation && lyra.history.get(conversation).running) {
      throw new LyraError(
        "conflict",
        say`Another Lyra is at work on this conversation. Wait for it, or start a new one.`,
      );
    }
    if (known) return known;
    const idle = [...chats.values()].filter(({ run }) => !run);
    for (const { session } of idle.slice(0, -MOST_IDLE)) chats.delete(session.id);
    const session: Session = lyra.session({
      conversation,
      source: "chat",
      queue: true,
      ask: (question, signal) => ask({ ...question, id: randomUUID(), conversation: session.id }, signal),
    });
    const chat: Chat = { session, live: emptyLive(), unsent: [] };
    chats.set(session.id, chat);
    return chat;
  }

  function deliver({ unsent, session, run }: Chat): void {
    while (unsent[0] && !unsent[0].call && !run?.stop.signal.aborted && session.send(unsent[0].prompt)) unsent.shift();
  }

  async function follow(chat: Chat, events: AsyncIterable<AgentEvent>): Promise<void> {
    for await (const event of events) {
      foldEvent(chat.live, event);
      deliver(chat);
      announce();
    }
    chat.run = undefined;
    if (chat.unsent.length > 0) start(chat, chat.unsent.shift());
    announce();
  }

  function turnFor({ session }: Chat, next: Unsent | undefined, signal: AbortSignal): AsyncIterable<AgentEvent> {
    if (!next) return session.resume({ signal });
    return next.call ? session.call(next.call, { signal }) : session.run(next.prompt, { signal });
  }

  function start(chat: Chat, next?: Unsent): void {
    const stop = new AbortController();
    chat.live = { ...emptyLive(), context: chat.live.context };
    chat.run = { stop, ended: follow(chat, turnFor(chat, next, stop.signal)) };
    announce();
  }

  function resume(conversation: string): void {
    const chat = open(conversation);
    if (!chat.run) start(chat);
  }

  function carryOn(conversation: string): void {
    const { running, workspace } = lyra.history.get(conversation);
    if (!running && workspace === lyra.places().workspace) resume(conversation);
  }

  const fromElsewhere = (): WaitingQuestion[] =>
    lyra.questions.list().filter(({ conversation }) => !chats.get(conversation)?.run);

  return {
    send(conversation, prompt) {
      // What would stop the run before its message is stored is said now, while the page still has the text.
      const call = scriptCall(lyra.scripts, prompt.content);
      if (call && (prompt.attachments?.length || prompt.media?.length))
        throw new LyraError("bad_arguments", say`A script takes no attached files. Remove them, and send it again.`);
      if (!call && !lyra.models.current()) throw new LyraError("unavailable", noModel());
      const chat = open(conversation);
      if (!chat.run) start(chat, { prompt, call });
      else {
        chat.unsent.push({ prompt, call });
        deliver(chat);
        announce();
      }
      return chat.session.id;
    },
    resume,
    carryOn,
    stop: (conversation) => chats.get(conversation)?.run?.stop.abort(),
    find(conversation) {
      const chat = chats.get(conversation);
      return chat && { live: chat.live, running: !!chat.run, unsent: chat.unsent.map(({ prompt }) => prompt.content) };
    },
    questions: () => [...fromElsewhere(), ...waitingQuestions()],
    reply(id, answer) {
      const waiting = questions.get(id);
      if (waiting) return waiting.answer(answer);
      const stored = lyra.questions.list().find((question) => question.id === id);
      lyra.questions.answer(id, answer);
      announce();
      if (stored) carryOn(stored.conversation);
    },
    during(work) {
      const task = work(closing.signal);
      tasks.add(task);
      announce();
      return task.finally(() => {
        tasks.delete(task);
        announce();
      });
    },
    reversing: new Map(),
    announce,
    changed: () => change.promise,
    async close() {
      const ending = [...chats.values()].map(({ run, unsent }) => {
        unsent.length = 0;
        run?.stop.abort();
        return run?.ended;
      });
      closing.abort();
      await Promise.allSettled([...ending, ...tasks]);
    },
  };
}
