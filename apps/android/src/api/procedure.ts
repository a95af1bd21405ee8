import type { AppTokens, Lyra, Owner, ToolCallOptions } from "@lyra/runtime";
import { atField, LyraError } from "@lyra/tool-schemas";
import * as z from "zod";
import type { Downloads } from "../downloads.ts";
import type { Runs } from "../runs.ts";
import type { Uploads } from "../uploads.ts";

/** What the routes work with. */
export interface AppHost {
  lyra: Lyra;
  owner: Owner;
  tokens: AppTokens;
  runs: Runs;
  uploads: Uploads;
  downloads: Downloads;
}

/** Does `work`. A form shows what it throws at `field`, unless the error names another. */
export async function withField<Result>(field: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw atField(field, error);
  }
}

/** One `POST /api/<name>`. The page takes the types of its input and output from here. */
export interface Procedure<Input, Output> {
  /** `signal` aborts when the page has gone. */
  run(input: Input, signal: AbortSignal): Promise<Output>;
}

/** For an argument whose schema has no sentence of its own. */
const namingField: z.core.$ZodErrorMap = (issue) => {
  const usual = z.config().localeError?.(issue);
  const message = typeof usual === "string" ? usual : usual?.message;
  return issue.path?.length ? `"${issue.path.join(".")}" is wrong: ${message}.` : message;
};

export function procedure<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, signal: AbortSignal) => Output | Promise<Output>,
): Procedure<z.input<z.ZodObject<Shape>>, Output> {
  const schema = z.object(shape);
  return {
    async run(input, signal) {
      const parsed = schema.safeParse(input, { error: namingField });
      if (parsed.success) return run(parsed.data, signal);
      const { path = [], message } = parsed.error.issues[0] ?? {};
      throw new LyraError("bad_arguments", String(message), { field: path.join(".") });
    },
  };
}

/** For a call whose effects the owner must see first: its request waits in the queue, which the approval sheet shows. */
export function askInApp(runs: Runs, signal: AbortSignal): ToolCallOptions {
  function approve(): Promise<never> {
    runs.announce();
    return new Promise(() => {});
  }
  return { source: "app", approve, signal };
}
