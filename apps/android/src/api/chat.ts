import { contentOf } from "@lyra/runtime/internal";
import { LyraError } from "@lyra/tool-schemas";
import * as z from "zod";
import { entriesBefore } from "../entries.ts";
import { type AppHost, inTheSheet, procedure } from "./procedure.ts";

const id = z.string().min(1);
const file = z.object({ name: z.string().max(1000), type: z.string(), data: z.base64() });

export function chatApi({ lyra, owner, runs }: AppHost) {
  const { history, approvals } = lyra;

  /** A request outlives the process that made it. Once it is answered, its conversation carries on here. */
  function carryOn(conversation: string): void {
    const { running, workspace } = history.get(conversation);
    if (!running && workspace === lyra.places().workspace) runs.resume(conversation);
  }

  return {
    "chat/send": procedure(
      { conversation: id.optional(), text: z.string().max(1_000_000), files: z.array(file).max(10) },
      async ({ conversation, text, files }) => {
        if (!text.trim() && files.length === 0) throw new LyraError("bad_arguments", "The message is empty.");
        const attached = files.map(({ data, ...file }) => ({ ...file, bytes: Buffer.from(data, "base64") }));
        return runs.send(conversation, await owner.attach(text, attached));
      },
    ),
    "chat/stop": procedure({ id }, ({ id }) => runs.stop(id)),
    "chat/resume": procedure({ id }, ({ id }) => runs.resume(id)),
    "chat/earlier": procedure({ id, before: z.int().min(0) }, ({ id, before }) => entriesBefore(history, id, before)),
    "questions/answer": procedure({ id, answer: z.string() }, ({ id, answer }) => runs.reply(id, answer)),
    "approvals/answer": procedure(
      {
        id,
        approved: z.boolean(),
        reason: z.string().max(2000).optional(),
        remember: z.enum(["conversation", "always"]).optional(),
      },
      async ({ id, ...answer }) => {
        const { source, request } = approvals.get(id);
        await approvals.answer(id, answer);
        runs.announce();
        if (source === "chat" && request.conversation) carryOn(request.conversation);
      },
    ),

    "changes/list": procedure({}, () => lyra.changes({ limit: 500 }).map(({ call }) => call)),
    "changes/undo": procedure({ call: id, skip: z.boolean().optional() }, async (choice, signal) => {
      await contentOf(lyra.undo(choice, inTheSheet(runs, signal)));
    }),

    "conversations/list": procedure({ limit: z.int().min(1) }, (range) => history.list(range)),
    "conversations/search": procedure({ query: z.string().trim().min(1) }, ({ query }) => history.find(query)),
    "conversations/rename": procedure({ id, title: z.string() }, ({ id, title }) => history.rename(id, title)),
    "conversations/delete": procedure({ id }, ({ id }) => history.delete(id)),
  };
}
