import { type Plan, reasonFor, say, spell, type ToolContext, type ToolResult } from "@lyra/tool-schemas";
import type { RedoSelection, UndoJournal } from "@lyra/workspace-fs";
import type { Kernel } from "../kernel/kernel.ts";
import type { ToolCallOptions } from "../kernel/policy.ts";
import { noteUndone } from "../kernel/undo-notes.ts";
import { act, type OwnerContext } from "./act.ts";

export type UndoChoice = Parameters<UndoJournal["plan"]>[0];

type Undoing = OwnerContext & Pick<Kernel, "scopes" | "database">;

/** Undo and redo are the owner's and no model's. */
async function reverse(
  kernel: Undoing,
  name: "undo" | "redo",
  choice: UndoChoice,
  asking: ToolCallOptions,
): Promise<ToolResult> {
  let planned: Awaited<ReturnType<UndoJournal["plan"]>> | undefined;
  async function plan(context: ToolContext): Promise<Plan> {
    planned = await kernel.scopes.undo[name === "undo" ? "plan" : "planRedo"](choice, context);
    return planned;
  }
  const result = await act(kernel, { name, plan }, choice, asking);
  if (!result.ok || !planned || choice?.skip) return result;
  try {
    noteUndone(kernel.database(), planned.entries, { redone: name === "redo", partly: !!planned.partial });
    return result;
  } catch (error) {
    // It is done. Told of a failure, the owner would ask again, and so take back the change before it too.
    const warning = say`The model will not be told of this. ${reasonFor(error)}`;
    return { ...result, warning: spell(warning), warning_words: warning };
  }
}

export const undo = (kernel: Undoing, choice: UndoChoice, asking: ToolCallOptions = {}): Promise<ToolResult> =>
  reverse(kernel, "undo", choice, asking);

export const clearUndo = (kernel: Undoing, asking: ToolCallOptions = {}): Promise<ToolResult> =>
  act(kernel, { name: "free_undo_space", plan: () => kernel.scopes.undo.planClear() }, {}, asking);

export const redo = (kernel: Undoing, choice: RedoSelection = {}, asking: ToolCallOptions = {}): Promise<ToolResult> =>
  reverse(kernel, "redo", choice, asking);
