// Version 1 of the backup: what the files of the zip hold, apart from the features' own sections.
import type { Message } from "@lyra/agent-core";
import type { Mask } from "@lyra/approval-audit/internal";
import { ERROR_CODES, FILE_ACTIONS, type HintTopic, RISKS, type Text } from "@lyra/tool-schemas";
import { setTodoList } from "@lyra/tool-schemas/planning";
import * as z from "zod";
import { id, schemaOf } from "../../kernel/backup/checked.ts";
import type { SetFile } from "../../kernel/backup/file-set.ts";
import type { Settings } from "../../kernel/settings/schema.ts";

export const FORMAT = { format: "lyra-backup", version: 1 } as const;

export const milliseconds = z.int().min(0).max(253_402_300_799_999);

export const rulesSchema = z.array(
  z.object({ action: z.string(), scope: z.string(), risk: z.enum(RISKS).exclude(["destructive"]) }),
);
export type SavedRule = z.output<typeof rulesSchema>[number];

const media = z.array(z.object({ mime_type: z.string(), data: z.string(), name: z.string().optional() })).optional();
const flag = z.literal(true).optional();
const words = z.object({ phrase: z.string(), values: z.array(z.lazy(() => text)), joins: flag, tool: flag });
const text: z.ZodType<Text> = z.union([z.string(), words]);
const topic = z.custom<HintTopic>((name) => /^[a-z]+(-[a-z]+)+$/.test(String(name)));
const fileChange = z.object({
  path: z.string(),
  added: z.number(),
  removed: z.number(),
  diff: z.string(),
  action: z.enum(FILE_ACTIONS).optional().catch(undefined),
  from: z.string().optional(),
  to: z.string().optional(),
  folder: z.literal(true).optional(),
  lost: z.literal(true).optional(),
  real: z.string().optional(),
});
export const resultSchema = z.object({
  schema: z.literal("lyra_tool_output_v2"),
  ok: z.boolean(),
  tool: z.string(),
  content: z.union([z.string(), z.array(z.unknown()), z.looseObject({})]),
  error: z.string(),
  warning: z.string().optional(),
  warning_words: words.optional(),
  error_code: z.enum(ERROR_CODES).optional(),
  error_detail: z
    .object({
      problem: text,
      field: z.string().optional(),
      status: z.number().optional(),
      next: z.object({ topic, subject: z.string().optional() }).optional(),
    })
    .optional(),
  summary: text.optional(),
  file_changes: z.array(fileChange),
  media,
});

const call = z.object({
  id: z.string(),
  providerId: z.string().optional(),
  tool: z.string(),
  arguments: z.unknown(),
  cutOff: z.literal(true).optional(),
  unread: z.literal(true).optional(),
});

const message = schemaOf<Message>()(
  z.discriminatedUnion("role", [
    z.object({
      role: z.literal("user"),
      content: z.string(),
      attachments: z.array(z.object({ name: z.string(), text: z.string() })).optional(),
      media,
      privateData: z.boolean().optional(),
      date: z.string().max(40).optional(),
    }),
    z.object({
      role: z.literal("assistant"),
      content: z.string(),
      reasoning: z.string().optional(),
      calls: z.array(call).optional(),
      direct: z.literal(true).optional(),
      notices: z.array(z.object({ message: z.string(), words: words.optional() })).optional(),
      usage: z.object({ input: z.number(), output: z.number(), cached: z.number() }).optional(),
      replay: z.object({ api: z.string(), model: z.string(), data: z.unknown() }).optional(),
    }),
    z.object({ role: z.literal("tool"), note: z.string().optional(), id: z.string(), result: resultSchema }),
    z.object({ role: z.literal("summary"), content: z.string(), kept: z.int().min(0), request: z.string().optional() }),
  ]),
);

const ending = z.object({
  position: z.int(),
  reason: z.string().max(40),
  code: z.string().max(40).optional(),
  message: z.string().optional(),
  words: words.optional(),
});

/** Of a conversation's state only the TODO list travels: the rest records what was allowed in it. */
const conversation = z.object({
  id,
  title: z.string().max(1000),
  source: z.string().max(40),
  workspace: z.string().max(4096),
  created: milliseconds,
  todo: setTodoList.input.shape.items.optional().catch(undefined),
  branch: z
    .object({ parent: id, position: z.int().min(0) })
    .optional()
    .catch(undefined),
  endings: z.array(ending).optional().catch(undefined),
});

/** `conversations.jsonl` has a line for each conversation, followed by a line for each of its messages. */
export const conversationLine = z.object({ conversation });
export const messageLine = z.object({ time: milliseconds, message });
export type ConversationHead = z.output<typeof conversation>;
export type BackupLine = z.output<typeof conversationLine | typeof messageLine>;

/** Leaves ids alone, in which a password of digits could turn up by chance. */
export function maskLine(mask: Mask, line: BackupLine): BackupLine {
  if ("message" in line) return { ...line, message: mask(line.message) };
  const { title, todo, endings } = line.conversation;
  return { conversation: { ...line.conversation, ...mask({ title, todo, endings }) } };
}

/** What an archive offers, whoever wrote it. */
export interface Contents {
  /** As in "Import a Lyra backup". */
  kind: string;
  settings: Settings;
  secrets: Record<string, string>;
  rules: SavedRule[];
  /** What the features' sections read. */
  files: SetFile[];
  lines: AsyncIterable<BackupLine>;
  /** Sentences on what it holds and cannot be imported. */
  leftOut: Text[];
}
