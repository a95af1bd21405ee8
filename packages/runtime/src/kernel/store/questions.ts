import { createMask } from "@lyra/approval-audit/internal";
import { LyraError, type Question, say, type ToolContext } from "@lyra/tool-schemas";
import type { Core } from "../core.ts";
import { createWatch } from "./watch.ts";

export interface WaitingQuestion extends Question {
  /** The id of the call that asks. */
  id: string;
  conversation: string;
}

/** The model's questions that wait for an answer, in every Lyra process on this data folder, or left by a killed one. */
export interface Questions {
  /** Oldest first. */
  list(): WaitingQuestion[];
  /** The first answer wins. If no process is at work on the conversation, its next run takes the answer up. */
  answer(id: string, answer: string): void;
}

type Ask = NonNullable<ToolContext["ask"]>;

export interface QuestionQueue extends Questions {
  /** How one call asks: through the store and `here` at once. Nothing if there is neither an answer nor anyone to ask. */
  asker(call: string, conversation: string, here?: Ask): Ask | undefined;
  /** The calls of a conversation that asked, and have no result yet. */
  interrupted(conversation: string): string[];
}

export function openQuestions({
  database,
  requireOwner,
  secretValues,
}: Pick<Core, "database" | "requireOwner" | "secretValues">): QuestionQueue {
  const watch = createWatch();
  const masked = <Value>(value: Value): Value => createMask(secretValues())(value);
  const answerTo = (call: string): string | undefined =>
    database().get<{ answer: string | null }>("SELECT answer FROM questions WHERE call = ?", call)?.answer ?? undefined;
  const settle = (call: string, answer: string): number =>
    database().run("UPDATE questions SET answer = ? WHERE call = ? AND answer IS NULL", masked(answer), call);

  return {
    list: () =>
      database()
        .all<{ call: string; conversation: string; question: string }>(
          "SELECT * FROM questions WHERE answer IS NULL ORDER BY rowid",
        )
        .map(({ call, conversation, question }) => ({ ...JSON.parse(question), id: call, conversation })),
    answer(id, answer) {
      requireOwner("answer a question");
      if (!settle(id, answer))
        throw new LyraError("not_found", say`That question is no longer waiting. Send your answer as a message.`);
      watch.lookNow();
    },
    asker(call, conversation, here) {
      const given = answerTo(call);
      if (given !== undefined) return async () => given;
      if (!here) return undefined;
      // The row goes when the call's result is stored, so that no kill falls between the two.
      return async (question, signal) => {
        const sql = "INSERT OR IGNORE INTO questions VALUES (?, ?, ?, NULL)";
        database().run(sql, call, conversation, JSON.stringify(masked(question)));
        const ended = new AbortController();
        const until = AbortSignal.any([signal, ended.signal]);
        try {
          const answer = await Promise.race([watch.until(() => answerTo(call), until), here(question, until)]);
          settle(call, answer);
          return answerTo(call) ?? answer;
        } finally {
          ended.abort();
        }
      };
    },
    interrupted: (conversation) =>
      database()
        .all<{ call: string }>("SELECT call FROM questions WHERE conversation = ?", conversation)
        .map(({ call }) => call),
  };
}
