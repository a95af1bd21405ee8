// The chats of the Android app Lyra-Code, as Lyra's conversations. Every field of its format may be missing.
import type { Message, ToolCall, UserMessage } from "@lyra/agent-core";
import { clip } from "@lyra/platform";
import { successResult, type ToolResult } from "@lyra/tool-schemas";
import * as z from "zod";
import { derivedId } from "./conversation-step.ts";
import { type BackupLine, milliseconds, resultSchema } from "./format.ts";

export const text = z.string().catch("");
export const time = milliseconds.catch(0);
export const listOf = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const message = z.object({
  role: text,
  content: text,
  thinking: text,
  toolCallId: text,
  rawJson: text,
  createdAt: time,
});
const chat = z.object({
  id: z.unknown().optional(),
  title: text,
  mode: text,
  createdAt: time,
  compressedContext: text,
  compressedMessageCount: z.int().min(0).catch(0),
  messages: listOf(message),
});
export const chatsSchema = z.object({ conversations: listOf(chat) });
export type ImportedChat = z.output<typeof chat>;

const rawReply = z.object({
  reasoning_content: text,
  tool_calls: listOf(
    z.object({ id: text, function: z.object({ name: text, arguments: z.unknown().optional() }) }),
  ).catch([]),
  _lyra_local_request_error: z.boolean().catch(false),
});
const attachment = z.object({ name: text, text, data_url: text });
const BLOCK = /<(lyra_(?:attachment|workspace_refs|editor_context)_v1)>(.*?)(?:<\/\1>|$)/gs;

/** The app keeps JSON inside strings. What is not JSON stays as it is. */
function inner(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function userMessage(content: string): UserMessage {
  const attachments: NonNullable<UserMessage["attachments"]> = [];
  const media: NonNullable<UserMessage["media"]> = [];
  const own = content.replace(BLOCK, (_, tag: string, body: string) => {
    const file = tag === "lyra_attachment_v1" ? attachment.safeParse(inner(body)).data : undefined;
    const [, mime_type, data] = /^data:(image\/(?:png|jpeg|gif|webp));base64,(.*)$/s.exec(file?.data_url ?? "") ?? [];
    if (mime_type && data) media.push({ mime_type, data: data.replace(/\s/g, "") });
    else
      attachments.push({
        name: file?.name || tag,
        text: file ? file.text || "(This file was not imported.)" : body.trim(),
      });
    return "";
  });
  return {
    role: "user",
    content: own.trim(),
    ...(attachments.length > 0 && { attachments }),
    ...(media.length > 0 && { media }),
  };
}

function toolResult(tool: string, content: string): ToolResult {
  const { shape } = resultSchema;
  const lenient = z.object({
    ok: z.boolean(),
    content: shape.content.catch(""),
    error: text,
    file_changes: shape.file_changes.catch([]),
  });
  const { data } = lenient.safeParse(inner(content));
  return { ...successResult(tool, { content }), ...data, ...(data?.ok === false && { error_code: "failed" }) };
}

export function* chatLines(chat: ImportedChat, index: number): Generator<BackupLine> {
  const id = derivedId("lyra-code", chat.id ?? `number ${index}`, chat.createdAt);
  yield {
    conversation: {
      id,
      title: clip(chat.title.trim(), 200) || "Untitled",
      source: "import",
      workspace: "",
      created: chat.createdAt,
    },
  };
  let open: ToolCall[] = [];

  function convert(
    { role, content, thinking, toolCallId, rawJson }: ImportedChat["messages"][number],
    position: number,
  ): Message | undefined {
    if (role === "tool") {
      const call = open.find(({ providerId }) => !toolCallId || providerId === toolCallId);
      open = open.filter((other) => other !== call);
      return call && { role, id: call.id, result: toolResult(call.tool, content) };
    }
    const raw = rawReply.safeParse(inner(rawJson)).data;
    if ((role !== "user" && role !== "assistant") || raw?._lyra_local_request_error) return undefined;
    open = (raw?.tool_calls ?? []).map((call, number) => ({
      id: `${id}-${position}-${number}`,
      providerId: call.id,
      tool: call.function.name,
      arguments: inner(call.function.arguments) || {},
    }));
    if (role === "user") return userMessage(content);
    return {
      role,
      content,
      reasoning: thinking || raw?.reasoning_content || undefined,
      ...(open.length > 0 && { calls: open }),
    };
  }

  let [time, kept] = [chat.createdAt, 0];
  for (const [position, original] of chat.messages.entries()) {
    const message = convert(original, position);
    if (!message) continue;
    time = original.createdAt || time;
    if (position >= chat.compressedMessageCount) kept++;
    yield { time, message };
  }
  if (chat.compressedContext) yield { time, message: { role: "summary", content: chat.compressedContext, kept } };
}
