// Version 1 of the backup: what each file of the zip holds. Everything in it is checked before use.
import type { Message } from "@lyra/agent-core";
import type { Mask } from "@lyra/approval-audit/internal";
import type { Schedule } from "@lyra/local-services";
import { ERROR_CODES, LyraError } from "@lyra/tool-schemas";
import { clip, decodeUtf8, jsonProblem, RISKS } from "@lyra/tool-schemas/internal";
import { setTodoList } from "@lyra/tool-schemas/planning";
import * as z from "zod";
import type { SetFile } from "../../kernel/packing/file-set.ts";
import { tooLarge } from "../../kernel/packing/zip.ts";
import type { Settings } from "../../kernel/settings/schema.ts";
import { LONGEST_MEMORY, type Memory } from "../memory/memories.ts";

export const FORMAT = { format: "lyra-backup", version: 1 } as const;
const LARGEST_JSON = 16 << 20;

/** Every field of `Value` at any depth, as in `assistant:calls.id`. */
type Fields<Value> = Value extends readonly (infer Item)[]
  ? Fields<Item>
  : Value extends object
    ? `${Value extends { role: infer Role extends string } ? `${Role}:` : ""}${{
        [Key in keyof Value & string]-?: Key | `${Key}.${Fields<Value[Key]>}`;
      }[keyof Value & string]}`
    : never;

/** A schema drops the fields that it does not name, so one that lacks any of `Value`'s must not compile. */
function schemaOf<Value>(): <Read extends Value>(
  schema: z.ZodType<Read> & Record<Exclude<Fields<Value>, Fields<Read>>, never>,
) => z.ZodType<Value> {
  return (schema) => schema;
}

const id = z.string().regex(/^[a-z\d_-]{1,64}$/);
const instant = z.iso.datetime({ offset: true }).transform((time) => new Date(time).toISOString());
export const milliseconds = z.int().min(0).max(253_402_300_799_999);

export const memoriesSchema = schemaOf<Memory[]>()(
  z.array(
    z.object({
      id,
      content: z.string().min(1).max(LONGEST_MEMORY),
      category: z.string().max(40),
      created: instant,
      updated: instant,
    }),
  ),
);

/** A schedule without its past, so that importing one never makes up for missed runs. */
export type Task = Omit<Schedule, "since" | "lastRun" | "runNow">;

const clock = { hour: z.int().min(0).max(23), minute: z.int().min(0).max(59) };
const weekday = z.int().min(1).max(7);
const folders = z.array(z.string().startsWith("/")).max(20).optional();
export const tasksSchema = schemaOf<Task[]>()(
  z.array(
    z.object({
      id,
      title: z.string(),
      prompt: z.string().min(1),
      timing: z.discriminatedUnion("schedule_type", [
        z.object({ schedule_type: z.literal("once"), run_at: instant }),
        z.object({ schedule_type: z.literal("daily"), ...clock }),
        z.object({
          schedule_type: z.literal("weekly"),
          day_of_week: weekday,
          days_of_week: z.array(weekday).min(1).max(7).optional(),
          ...clock,
        }),
        z.object({ schedule_type: z.literal("interval"), every_minutes: z.int().min(15).max(525_600) }),
        z.object({ schedule_type: z.literal("monthly"), day_of_month: z.int().min(1).max(31), ...clock }),
      ]),
      enabled: z.boolean(),
      workspace: z.string().startsWith("/"),
      model: z.string().optional(),
      allow: z.object({ read: folders, write: folders, tools: z.array(z.string()).max(20).optional() }).optional(),
    }),
  ),
);

export const rulesSchema = z.array(
  z.object({ action: z.string(), scope: z.string(), risk: z.enum(RISKS).exclude(["destructive"]) }),
);
export type SavedRule = z.output<typeof rulesSchema>[number];

const media = z.array(z.object({ mime_type: z.string(), data: z.string() })).optional();
export const resultSchema = z.object({
  schema: z.literal("lyra_tool_output_v2"),
  ok: z.boolean(),
  tool: z.string(),
  content: z.union([z.string(), z.array(z.unknown()), z.looseObject({})]),
  error: z.string(),
  warning: z.string().optional(),
  error_code: z.enum(ERROR_CODES).optional(),
  file_changes: z.array(z.object({ path: z.string(), added: z.number(), removed: z.number(), diff: z.string() })),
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
    }),
    z.object({
      role: z.literal("assistant"),
      content: z.string(),
      reasoning: z.string().optional(),
      calls: z.array(call).optional(),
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
export type Line = z.output<typeof conversationLine | typeof messageLine>;

/** Leaves ids alone, in which a password of digits could turn up by chance. */
export function maskLine(mask: Mask, line: Line): Line {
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
  memories: Memory[];
  tasks: Task[];
  skills: Map<string, SetFile[]>;
  lines: AsyncIterable<Line>;
  /** Sentences on what it holds and cannot be imported. */
  leftOut: string[];
}

export const broken = (where: string, problem: string): LyraError =>
  new LyraError("failed", `The backup cannot be read: in ${where}, ${problem}. Nothing was changed. Export it again.`);

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw broken(where, `the text is not JSON in UTF-8 (${jsonProblem(error)})`);
  }
}

export function check<Value>(schema: z.ZodType<Value>, value: unknown, where: string): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  throw broken(where, clip(`${issue?.path.join(".") || "the value"} is wrong (${issue?.message})`, 300));
}

export function requireFile(files: SetFile[], name: string): SetFile {
  const file = files.find((candidate) => candidate.name === name);
  if (file) return file;
  throw broken("the zip", `${name} is missing`);
}

export async function readText(file: SetFile, limit = LARGEST_JSON): Promise<string> {
  if (file.size > limit) throw tooLarge(`The backup's ${file.name}`, limit);
  return decodeUtf8(Buffer.concat(await Array.fromAsync(file.read())));
}

export async function readJson<Value>(file: SetFile, schema: z.ZodType<Value>, limit?: number): Promise<Value> {
  return check(schema, parseJson(await readText(file, limit), file.name), file.name);
}
