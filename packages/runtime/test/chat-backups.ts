import { zipOf } from "./zips.ts";

/** A backup of chats whose messages go: question, call, result, answer. `text` fills each one. */
export function backupOfChats(ids: string[], length: number, text: (id: string, at: number) => string, more = {}) {
  const result = { schema: "lyra_tool_output_v2", ok: true, tool: "read_file", error: "", file_changes: [] };
  const messageAt = (content: string, at: number) =>
    [
      { role: "user", content },
      { role: "assistant", content, calls: [{ id: `call${at}`, tool: "read_file", arguments: {} }] },
      { role: "tool", id: `call${at - 1}`, result: { ...result, content } },
      { role: "assistant", content },
    ][at % 4];
  const lines = ids.flatMap((id) => [
    { conversation: { id, title: `Chat ${id}`, source: "chat", workspace: "/", created: 1 } },
    ...Array.from({ length }, (_, at) => ({ time: at + 1, message: messageAt(text(id, at), at) })),
  ]);
  return zipOf({
    "manifest.json": { format: "lyra-backup", version: 1 },
    "settings.json": {},
    "rules.json": [],
    "memories.json": [],
    "schedules.json": [],
    "conversations.jsonl": lines.map((line) => JSON.stringify(line)).join("\n"),
    ...more,
  });
}
