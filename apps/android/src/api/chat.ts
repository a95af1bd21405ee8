import { isUtf8 } from "node:buffer";
import type { Owner } from "@lyra/runtime";
import { LyraError } from "@lyra/tool-schemas";
import { fold } from "@lyra/tool-schemas/internal";
import * as z from "zod";
import { entriesBefore } from "../entries.ts";
import type { UserPrompt } from "../runs.ts";
import { contentOf, type Host, inTheSheet, procedure } from "./procedure.ts";

const PICTURE = /^image\/(png|jpeg|gif|webp)$/;
const MAX_PICTURE_BYTES = 3.5 * 1024 * 1024;
const MAX_INLINE_BYTES = 64 * 1024;
const MOST_HITS = 50;
const TITLES_SEARCHED = 2000;

const id = z.string().min(1);
const file = z.object({ name: z.string().max(1000), type: z.string(), data: z.base64() });

/** Pictures and short texts go to the model. Anything else is saved in the workspace, for its tools to work on. */
async function promptOf(owner: Owner, content: string, files: z.output<typeof file>[]): Promise<UserPrompt> {
  if (files.length === 0) return { content };
  const prompt: Required<UserPrompt> = { content, attachments: [], media: [], privateData: false };
  for (const { name, type, data } of files) {
    const bytes = Buffer.from(data, "base64");
    if (PICTURE.test(type) && bytes.length <= MAX_PICTURE_BYTES) prompt.media.push({ mime_type: type, data });
    else if (bytes.length <= MAX_INLINE_BYTES && isUtf8(bytes) && !bytes.includes(0)) {
      prompt.attachments.push({ name, text: new TextDecoder().decode(bytes) });
    } else prompt.attachments.push({ name, text: `Saved in the workspace as ${await owner.upload(name, bytes)}` });
  }
  return prompt;
}

export function chatApi({ lyra, owner, runs }: Host) {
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
        return runs.send(conversation, await promptOf(owner, text, files));
      },
    ),
    "chat/stop": procedure({ id }, ({ id }) => runs.stop(id)),
    "chat/resume": procedure({ id }, ({ id }) => runs.resume(id)),
    "chat/earlier": procedure({ id, before: z.int().min(0) }, ({ id, before }) => entriesBefore(history, id, before)),
    "questions/answer": procedure({ id, answer: z.string().min(1) }, ({ id, answer }) => runs.reply(id, answer)),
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
    "conversations/search": procedure({ query: z.string().trim().min(1) }, ({ query }) => {
      const said = history.search(query, { limit: MOST_HITS }).map((hit) => ({ id: hit.conversation_id, ...hit }));
      const titled = history.list({ limit: TITLES_SEARCHED }).filter(({ title }) => fold(title).includes(fold(query)));
      const hits = new Map([...titled, ...said.toReversed()].map((hit) => [hit.id, "text" in hit ? hit.text : ""]));
      return [...hits]
        .map(([id, excerpt]) => {
          const { state: _, ...conversation } = history.get(id);
          return { ...conversation, excerpt };
        })
        .sort((a, b) => b.updated.localeCompare(a.updated))
        .slice(0, MOST_HITS);
    }),
    "conversations/rename": procedure({ id, title: z.string() }, ({ id, title }) => history.rename(id, title)),
    "conversations/delete": procedure({ id }, ({ id }) => history.delete(id)),
  };
}
