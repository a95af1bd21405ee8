// What the chat's tests have a model say, and the conversations that they start from.
import type { Message } from "../../../packages/agent-core/src/index.ts";
import { openCore } from "../../../packages/runtime/src/kernel/core.ts";
import { claimConversation } from "../../../packages/runtime/src/kernel/store/conversation-log.ts";
import type { Reply } from "../../../test/scripted-model.ts";
import type { Phone } from "../../cli/test/phone.ts";

export const NOTES = { "notes.txt": "milk\neggs\n" };
export const EDIT: Reply = [["edit_file", { path: "notes.txt", old_content: "eggs", new_content: "bread" }]];
export const ASK: Reply = [["ask_user", { question: "Which one?", options: ["Red", "Blue"] }]];
export const lastSent = (model: { requests: any[] }) => JSON.stringify(model.requests.at(-1).messages.at(-1));

/** A reply that starts, and ends only when it is told to. */
export function slowReply(start = "First half") {
  const rest = Promise.withResolvers<string>();
  const frame = (delta: object, finish_reason?: string) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  const reply: Reply = async (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(frame({ reasoning_content: "Pondering" }) + frame({ content: start }));
    response.end(`${frame({ content: await rest.promise }, "stop")}data: [DONE]\n\n`);
  };
  return { reply, finish: rest.resolve };
}

/** Stores a conversation, titled by its id, in which the person and the model say `texts` in turn. */
export async function store(device: Phone, id: string, texts: string[]): Promise<void> {
  const core = openCore({ env: device.env });
  const log = claimConversation(core, id, { title: id, source: "chat" });
  for (const [at, content] of texts.entries()) log.save({ role: at % 2 ? "assistant" : "user", content } as Message);
  log.release();
  await core.close();
}
