import * as z from "zod";
import type { ToolContext } from "./context.ts";
import { LyraError } from "./errors.ts";
import { isZodSchema } from "./json-schema.ts";
import { RISKS, type Risk } from "./plan.ts";
import { defineTool, type JsonSchema, type Tool } from "./tool.ts";

export interface PlainTool<Args> {
  name: string;
  description: string;
  /** The most that any call can do. Only `safe` runs unasked. */
  risk: Risk;
  /** A zod schema or a JSON Schema; arguments are checked against either. By default it takes none. */
  input?: z.ZodType<Args> | JsonSchema;
  /** What it returns, text or any JSON value, is what the model reads. */
  run(args: Args, context: ToolContext): unknown;
}

/** Makes a tool from one function. The person is shown its name and all its arguments, and is offered no rule. */
export function plainTool<Args = Record<string, unknown>>(options: PlainTool<Args>): Tool {
  const { name, description, risk, input = z.object({}), run } = options;
  if (!RISKS.includes(risk)) {
    throw new LyraError("bad_arguments", `The tool ${name} must state its risk: one of ${RISKS.join(", ")}.`);
  }
  if (typeof run !== "function") throw new LyraError("bad_arguments", `The tool ${name} needs a run function.`);
  const checked = (isZodSchema(input) ? input : z.fromJSONSchema(input)) as z.ZodType<Args>;
  return defineTool({ name, description, family: name, input: checked, maxRisk: risk }, (args, context) => ({
    risk,
    summary: `${name} ${JSON.stringify(args)}`.replace(/^(.{199}).{2,}$/su, "$1…"),
    effects: [{ action: "call", resource: name }],
    preview: { kind: "text", text: JSON.stringify(args, null, 2) },
    async run() {
      const value = (await run(args, context)) ?? "";
      // Through JSON, so that the model reads what is stored: a date as its text, say.
      const content = typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
      return { content: typeof content === "object" ? (content ?? "") : String(content) };
    },
  }));
}
