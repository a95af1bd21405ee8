import { randomUUID } from "node:crypto";
import type { AgentEvent, Lyra, Prompt, Session, WaitingQuestion } from "@lyra/runtime";
import { noModel } from "@lyra/runtime/internal";
import { LyraError, say } from "@lyra/tool-schemas";
import { emptyLive, foldEvent, type Live } from "./live.ts";

const MOST_IDLE = 20;

export type UserPrompt = Exclude<Prompt, string>;
export type { WaitingQuestion };

interface Chat {
  session: Session;
  live: Live;
  /** Messages that came while no turn could take them. */
  unsent: UserPrompt[];
  run?: { stop: AbortController; ended: Promise<void> };
}

/** The conversations at work in this process. They go on whether or not a page is watching. */
export interface Runs {
  /** Starts a turn, or joins the running one. Gives the conversation's id. */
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
    // What would stop the run before its message is stored is said now, while the page still has the text.
    if (!lyra.models.current()) throw new LyraError("unavailable", noModel());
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
    while (unsent[0] && !run?.stop.signal.aborted && session.send(unsent[0])) unsent.shift();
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

  function start(chat: Chat, prompt?: UserPrompt): void {
    const stop = new AbortController();
    const { signal } = stop;
    chat.live = { ...emptyLive(), context: chat.live.context };
    const events = prompt ? chat.session.run(prompt, { signal }) : chat.session.resume({ signal });
    chat.run = { stop, ended: follow(chat, events) };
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
      const chat = open(conversation);
      if (!chat.run) start(chat, prompt);
      else {
        chat.unsent.push(prompt);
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
      return chat && { live: chat.live, running: !!chat.run, unsent: chat.unsent.map(({ content }) => content) };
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
