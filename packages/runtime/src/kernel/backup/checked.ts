// Everything in a backup is checked before use.
import { clip, decodeUtf8, jsonProblem } from "@lyra/platform";
import { LyraError, say, type Text, type Words } from "@lyra/tool-schemas";
import * as z from "zod";
import type { SetFile } from "./file-set.ts";
import { tooLarge } from "./zip.ts";

const LARGEST_JSON = 16 << 20;

/** Every field of `Value` at any depth, as in `assistant:calls.id`. Words nest without end, and count as one. */
type Fields<Value> = Value extends readonly (infer Item)[]
  ? Fields<Item>
  : Value extends Words
    ? never
    : Value extends object
      ? `${Value extends { role: infer Role extends string } ? `${Role}:` : ""}${{
          [Key in keyof Value & string]-?: Key | `${Key}.${Fields<Value[Key]>}`;
        }[keyof Value & string]}`
      : never;

/** A schema drops the fields that it does not name, so one that lacks any of `Value`'s must not compile. */
export function schemaOf<Value>(): <Read extends Value>(
  schema: z.ZodType<Read> & Record<Exclude<Fields<Value>, Fields<Read>>, never>,
) => z.ZodType<Value> {
  return (schema) => schema;
}

export const id = z.string().regex(/^[a-z\d_-]{1,64}$/);
export const instant = z.iso.datetime({ offset: true }).transform((time) => new Date(time).toISOString());

export const broken = (where: Text, problem: Text): LyraError =>
  new LyraError(
    "failed",
    say`The backup cannot be read: in ${where}, ${problem}. Nothing was changed. Export it again.`,
  );

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw broken(where, say`the text is not JSON in UTF-8 (${jsonProblem(error)})`);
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
  throw broken(say`the zip`, say`${name} is missing`);
}

export async function readText(file: SetFile, limit = LARGEST_JSON): Promise<string> {
  if (file.size > limit) throw tooLarge(say`The backup's ${file.name}`, limit);
  return decodeUtf8(Buffer.concat(await Array.fromAsync(file.read())));
}

export async function readJson<Value>(file: SetFile, schema: z.ZodType<Value>, limit?: number): Promise<Value> {
  return check(schema, parseJson(await readText(file, limit), file.name), file.name);
}
