import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const family = "scripts";
const text = z.string().optional();

// It has no `maxRisk`: its risk is that of whatever the script comes to.
export const runScript = {
  family,
  name: "run_script",
  description:
    "Run JavaScript (an async function body), or a saved script by name. Prefer it to many calls or a command for loops, sums and many files: all changes get one approval and one undo. `await tools.NAME(args)` calls any tool but commands, and gives its whole result: list_directory {entries:[{name,kind,size,modified}]}, read_file a string, read_document {text}, read_table({path}) {rows:[{COLUMN:value}]}, ask_model({prompt,path?,schema?}) a model's answer about a file. load_tools gives other shapes. Round sums of money to cents. Return only what you need.",
  input: z.strictObject({
    code: text,
    name: text,
    input: z.unknown().optional(),
    timeout_seconds: z.number().positive().optional(),
  }),
} satisfies ToolSchema;

export const manageScripts = {
  family,
  name: "manage_scripts",
  description:
    "Save a script that has worked, so that it runs again by name with no model. It reads its values from `input`.",
  input: z.strictObject({
    action: z.enum(["save", "list", "show", "delete"]),
    name: text,
    code: text,
    description: z.string().max(300).optional(),
  }),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const askModel = {
  family,
  name: "ask_model",
  description: "Only in a script: ask a model, with no tools, about a text, document or picture.",
  input: z.strictObject({
    prompt: z.string().min(1),
    path: text,
    schema: z.record(z.string(), z.unknown()).optional(),
  }),
  maxRisk: "safe",
  concurrent: true,
  scriptable: "only",
  returns: "a string or, given a JSON Schema, a value that fits it",
} satisfies ToolSchema;
