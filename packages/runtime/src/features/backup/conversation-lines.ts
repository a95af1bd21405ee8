// The stored conversations as the lines of a backup, with all that a damaged store still holds of them.
import type { Message } from "@lyra/agent-core";
import type { Database } from "@lyra/approval-audit/internal";
import { clip } from "@lyra/platform";
import { say, type Words } from "@lyra/tool-schemas";
import type { BackupSnapshot } from "../../kernel/backup/section.ts";
import type { Lineage } from "../../kernel/store/branches.ts";
import type { BackupLine, ConversationHead } from "./format.ts";
import { isDamage, readableRows } from "./salvage.ts";

const GONE = "[This could not be read from a damaged store.]";

type Row = Omit<ConversationHead, "todo" | "branch" | "endings"> & Partial<Lineage> & { state: string; length: number };
type Stored = { time: number; message: Message };
type Call = { id: string; tool: string };

function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  }
}

/** Each conversation's message ids by position, from the table itself, for when its index or its heads are damaged. */
function findMessages(database: Database): Map<string, number[]> {
  const found = new Map<string, number[]>();
  type Found = { id: number; conversation: string; position: number };
  for (const { id, conversation, position } of readableRows<Found>(
    database,
    "messages",
    "id, conversation, position",
    () => {},
  )) {
    const ids = found.get(conversation) ?? [];
    ids[position] = id;
    found.set(conversation, ids);
  }
  return found;
}

/** Stands in for a lost message, so that positions hold and every call keeps its result: providers insist on that. */
function standIn(position: number, open: Call[], read: (position: number) => Stored | undefined): Message {
  const [call] = open;
  if (call) {
    const result = { schema: "lyra_tool_output_v2", ok: false, content: "", error_code: "failed" } as const;
    return { role: "tool", id: call.id, result: { ...result, tool: call.tool, error: GONE, file_changes: [] } };
  }
  if (position === 0) return { role: "user", content: GONE };
  const calls = [];
  for (let next = read(position + 1)?.message; next?.role === "tool"; next = read(position + 1 + calls.length)?.message)
    calls.push({ id: next.id, tool: next.result.tool, arguments: {} });
  return { role: "assistant", content: GONE, ...(calls.length > 0 && { calls }) };
}

/** Tells `lose` what it could not read. */
export function* conversationLines(
  database: Database,
  { rows, mask }: BackupSnapshot,
  lose: (what: Words) => void,
): Generator<BackupLine> {
  let found: Map<string, number[]> | undefined;
  const idsOf = (): Map<string, number[]> => (found ??= findMessages(database));
  function stored(where: string, ...values: (string | number)[]): Stored | undefined {
    const row = database.get<{ time: number; message: string }>(
      `SELECT time, message FROM messages WHERE ${where}`,
      ...values,
    );
    return row && { time: row.time, message: JSON.parse(row.message) };
  }

  let headless = false;
  const heads = [...readableRows<Row>(database, "conversations", "*", () => (headless = true))];
  if (headless) {
    lose(say`the titles of some conversations`);
    const known = new Set(heads.map(({ id }) => id));
    for (const [id, { length }] of idsOf())
      if (!known.has(id))
        heads.push({ id, length, title: "Recovered", source: "chat", workspace: "", created: 0, state: "{}" });
  }
  const ended = Map.groupBy(
    rows<{ conversation: string; position: number; ending: string }>("endings"),
    (row) => row.conversation,
  );

  for (const { id, title, source, workspace, created, state, parent, branched_at, length } of heads) {
    if (length === 0) continue;
    const branch = parent ? { parent, position: branched_at ?? 0 } : undefined;
    const endings = ended.get(id)?.map(({ position, ending }) => ({ ...JSON.parse(ending), position }));
    yield {
      conversation: {
        id,
        title,
        source,
        workspace,
        created,
        todo: unlessDamaged(() => JSON.parse(state).todo),
        branch,
        endings,
      },
    };
    const read = (position: number): Stored | undefined =>
      position >= length
        ? undefined
        : (unlessDamaged(() => stored("conversation = ? AND position = ?", id, position)) ??
          unlessDamaged(() => stored("id = ?", idsOf().get(id)?.[position] ?? -1)));
    let [time, missing, open]: [number, number, Call[]] = [created, 0, []];
    for (let position = 0; position < length; position++) {
      const whole = read(position);
      const message = whole?.message ?? standIn(position, open, read);
      if (whole) time = whole.time;
      else missing++;
      if (message.role === "tool") open = open.filter((call) => call.id !== message.id);
      else open = (message.role === "assistant" && message.calls) || [];
      yield { time, message };
    }
    if (missing === 0) continue;
    const shown = clip(mask(title), 60);
    lose(missing === 1 ? say`1 message of "${shown}" (${id})` : say`${missing} messages of "${shown}" (${id})`);
  }
}
