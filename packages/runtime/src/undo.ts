import { createGate, type Policy } from "@lyra/approval-audit";
import { defineTool, type ToolResult } from "@lyra/tool-schemas";
import type { Parts } from "./parts.ts";

export type UndoChoice = Parameters<Parts["scopes"]["undo"]["plan"]>[0];

/** Undo is the owner's and no model's, so it has a gate to itself, with the same audit log. */
export function undo(
  { core, scopes }: Parts,
  choice: UndoChoice,
  policy: Policy & { signal?: AbortSignal },
): Promise<ToolResult> {
  const schema = {
    name: "undo",
    family: "files",
    description: "Take back a change to files.",
    input: { type: "object" },
  };
  const tools = [defineTool(schema, () => scopes.undo.plan(choice))];
  return createGate({ tools, audit: core.audit, secrets: core.secretValues }).call("undo", choice, {
    ...policy,
    unattended: true,
  });
}
