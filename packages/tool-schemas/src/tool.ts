import type * as z from "zod";
import type { ToolContext } from "./context.ts";
import type { Plan, Risk } from "./plan.ts";

export type JsonSchema = { [keyword: string]: unknown };

/** All that there is to know of a tool before it is called. */
export interface ToolSchema<Args = unknown> {
  name: string;
  family: string;
  description: string;
  /** The gate checks arguments against a zod schema. With a JSON Schema, that is left to the tool. */
  input: z.ZodType<Args> | JsonSchema;
  /** The highest risk that its plans can have, for docs and MCP hints. Absent means `destructive`. */
  maxRisk?: Risk;
  /** May run beside its neighbours in one reply. */
  concurrent?: boolean;
  /** A model with a small window is at first offered only these, in an everyday family that has any. */
  essential?: boolean;
  /** How such a model is first shown it: with just these arguments, all required, as it would fill in any others. */
  short?: { description: string; arguments: string[] };
  /** It only asks one question. That is stored while it waits, so any host can answer it, also after a restart. */
  onlyAsks?: boolean;
  /**
   * A script may call it: it only reads, or stages its changes to files, or has a plan that can wait for the script's
   * yes. With `deferred` even a safe plan waits for the script's end, and with `only` nothing else may call it.
   */
  scriptable?: true | "deferred" | "only";
  /** The shape of its result's content, in brief, for a model that writes a script. */
  returns?: string;
  /** Stays off until the person turns it on. */
  offByDefault?: boolean;
  /** Arguments whose values are masked in the audit log. */
  secretArguments?: string[];
}

export interface Tool<Args = unknown> extends ToolSchema<Args> {
  /** Why it cannot work here, and what mends that. Asked before each request, so it must be instant. */
  unavailable?(): string | undefined;
  /** Throws a `LyraError` for a call that cannot succeed, so that nobody is asked to approve it. */
  plan(args: Args, context: ToolContext): Promise<Plan>;
}

/** Tools that are described, loaded and switched together. */
export interface Family {
  name: string;
  /** One line, from which a model decides whether to load it. */
  summary: string;
  /** Offered from the first request on. Other families come with `load_tools`. */
  everyday?: boolean;
  /** Of an everyday family, offers only these tools until it is loaded, and none to a model with a small window. */
  upFront?: string[];
  /** How all its tools' names start, so that looking for another tool need not load it. */
  prefix?: string;
  /** Its tools are known only to a server that may be slow, so a list of all tools leaves it out. */
  onDemand?: boolean;
  /** As for a tool. */
  unavailable?(): string | undefined;
  /** What a model is told on loading it, such as the ids that its tools take. */
  note?(): string;
  /** While it is unavailable a model is not told of it, since nothing done on this machine would mend that. */
  quiet?: boolean;
  /** All its tools are `offByDefault`. */
  offByDefault?: boolean;
  /** Called on first use, and again only if it failed. */
  tools(): Tool[] | Promise<Tool[]>;
}

/** Makes a tool from its schema and its one `plan` function. */
export function defineTool<Args>(
  schema: ToolSchema<Args> & Pick<Tool, "unavailable">,
  plan: (args: Args, context: ToolContext) => Plan | Promise<Plan>,
): Tool {
  const tool: Tool<Args> = { ...schema, plan: async (args, context) => plan(args, context) };
  return tool;
}
