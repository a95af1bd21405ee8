import { type Plan, type ResolvedPath, say, type ToolContext, type Words, worded } from "@lyra/tool-schemas";
import type { SharedDraft } from "../changes/draft.ts";
import type { UndoJournal } from "../undo/journal.ts";
import { effectOn, type Intent, type Located, type Scope } from "./scope.ts";

/** The workspace or shared storage: all that a tool and its `global_` twin differ in. */
export interface Area {
  scope: Scope;
  /** Reading here needs the person's yes. */
  private: boolean;
  /** It is shared storage, whose tools are the `global_` ones. */
  global?: boolean;
  undo?: UndoJournal;
  /** The folders that have been cleared of stale temporary files. */
  swept: Set<string>;
}

type Drafting = Pick<ToolContext, "draft">;

export const draftOf = (context?: Drafting): SharedDraft | undefined => context?.draft as SharedDraft | undefined;

/** Resolves a path for reading, in the call's draft if it has one. */
export function resolve(area: Area, context: Drafting | undefined, typed: string, intent: Intent = "target"): Located {
  return area.scope.resolve(typed, intent, draftOf(context)?.view);
}

/** How a summary names a path: in full, where it could be mistaken for one in the workspace. */
export const label = (area: Area, { real, shown }: ResolvedPath): string => (area.private ? real : shown);

export function readPlan(area: Area, verb: Words, located: Located, run: Plan["run"]): Plan {
  const place = label(area, located);
  const plan = {
    summary: say`${verb} ${place === "." ? say`the workspace` : place}`,
    effects: [effectOn("read", located)],
  };
  if (!area.private) return worded({ ...plan, risk: "safe", run });
  return worded({
    ...plan,
    risk: "sensitive",
    readsPrivate: true,
    async run() {
      located.confirm();
      return run();
    },
  });
}
