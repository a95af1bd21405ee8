import type { Plan, ToolResult } from "@lyra/tool-schemas";
import type { UndoEntry, UndoJournal } from "@lyra/workspace-fs";
import type { Kernel } from "../kernel/kernel.ts";
import type { ToolCallOptions } from "../kernel/policy.ts";
import { noteUndone } from "../kernel/undone.ts";
import { act, type Owning } from "./act.ts";

export type UndoChoice = Parameters<UndoJournal["plan"]>[0];

/** Undo is the owner's and no model's. */
export async function undo(
  kernel: Owning & Pick<Kernel, "scopes" | "database">,
  choice: UndoChoice,
  asking: ToolCallOptions = {},
): Promise<ToolResult> {
  let entries: UndoEntry[] = [];
  async function plan(): Promise<Plan> {
    const planned = await kernel.scopes.undo.plan(choice);
    entries = planned.entries;
    return planned;
  }
  const result = await act(kernel, { name: "undo", plan }, choice, asking);
  if (result.ok && !choice?.skip) noteUndone(kernel.database(), entries);
  return result;
}
