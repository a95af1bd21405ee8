import { LyraError, say } from "@lyra/tool-schemas";
import * as z from "zod";
import { attachedFiles, filesOf, promptWith } from "../attached.ts";
import { entriesBefore } from "../entries.ts";
import { type AppHost, askInApp, procedure } from "./procedure.ts";

const id = z.string().min(1);
const position = z.int().min(0);
const text = z.string().max(1_000_000);

export function chatApi({ lyra, owner, runs }: AppHost) {
  const { history, approvals } = lyra;

  return {
    "chat/send": procedure(
      { conversation: id.optional(), text, files: attachedFiles },
      async ({ conversation, text, files }) => {
        if (!text.trim() && files.length === 0) throw new LyraError("bad_arguments", say`The message is empty.`);
        return runs.send(conversation, await promptWith({ lyra, owner }, text, files));
      },
    ),
    "chat/stop": procedure({ id }, ({ id }) => runs.stop(id)),
    "chat/resume": procedure({ id }, ({ id }) => runs.resume(id)),
    "chat/plan-rewind": procedure({ id, position }, async ({ id, position }) => {
      const { prompt, changes } = await lyra.planRewind(id, { position });
      return {
        text: prompt.content,
        attached: filesOf(prompt),
        changes: changes.map(({ summary, words }) => words ?? summary),
      };
    }),
    // With `send` the branch goes on at once: from the same message, or with `text` from an edit that keeps its files.
    "chat/rewind": procedure(
      { id, position, files: z.boolean().optional(), send: z.boolean().optional(), text: text.optional() },
      async ({ id, send, text, ...point }, signal) => {
        if (text?.trim() === "") throw new LyraError("bad_arguments", say`The message is empty.`);
        const { conversation, prompt } = await lyra.rewind(id, point, askInApp(runs, signal));
        if (send) runs.send(conversation, { ...prompt, content: text ?? prompt.content });
        return { conversation, text: prompt.content };
      },
    ),
    "chat/earlier": procedure({ id, before: position, from: position.optional() }, ({ id, before, from }) =>
      entriesBefore(history, id, before, from),
    ),
    // An answer is only text, so its files join the run as a message right behind it.
    "questions/answer": procedure(
      { id, answer: z.string(), files: attachedFiles.optional() },
      async ({ id, answer, files = [] }) => {
        const asked = runs.questions().find((question) => question.id === id);
        if (asked && files.length > 0) runs.send(asked.conversation, await promptWith({ lyra, owner }, "", files));
        runs.reply(id, answer || files.map(({ name }) => name).join(", "));
      },
    ),
    "approvals/answer": procedure(
      {
        id,
        approved: z.boolean(),
        reason: z.string().max(2000).optional(),
        rest: z.boolean().optional(),
        remember: z.enum(["conversation", "always"]).optional(),
      },
      async ({ id, ...answer }) => {
        const { source, request } = approvals.get(id);
        await approvals.answer(id, answer);
        runs.announce();
        if (source === "chat" && request.conversation) runs.carryOn(request.conversation);
      },
    ),
  };
}
