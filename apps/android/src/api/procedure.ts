import type { AppTokens, Lyra, Owner, ToolCallOptions } from "@lyra/runtime";
import { LyraError } from "@lyra/tool-schemas";
import * as z from "zod";
import type { Runs } from "../runs.ts";

/** What the routes work with. */
export interface AppHost {
  lyra: Lyra;
  owner: Owner;
  tokens: AppTokens;
  runs: Runs;
}

/** One `POST /api/<name>`. The page takes the types of its input and output from here. */
export interface Procedure<Input, Output> {
  /** `signal` aborts when the page has gone. */
  run(input: Input, signal: AbortSignal): Promise<Output>;
}

export function procedure<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, signal: AbortSignal) => Output | Promise<Output>,
): Procedure<z.input<z.ZodObject<Shape>>, Output> {
  const schema = z.object(shape);
  return {
    async run(input, signal) {
      const parsed = schema.safeParse(input);
      if (!parsed.success) throw new LyraError("bad_arguments", z.prettifyError(parsed.error));
      return run(parsed.data, signal);
    },
  };
}

/** For a call whose effects the owner must see first: its request waits in the queue, which the approval sheet shows. */
export function inTheSheet(runs: Runs, signal: AbortSignal): ToolCallOptions {
  function approve(): Promise<never> {
    runs.announce();
    return new Promise(() => {});
  }
  return { source: "app", approve, signal };
}
