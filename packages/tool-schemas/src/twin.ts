import type { ToolSchema } from "./tool.ts";

/** A file tool's twin for shared storage, where even a read needs a yes. */
export function twin<Input extends ToolSchema["input"]>(
  schema: ToolSchema & { input: Input },
): ToolSchema & { input: Input } {
  return {
    ...schema,
    name: `global_${schema.name}`,
    family: "global",
    description: `In shared storage: ${schema.description}`,
    maxRisk: schema.maxRisk === "safe" ? "sensitive" : schema.maxRisk,
  };
}
