import path from "node:path";
import { clip } from "@lyra/platform";
import {
  defineTool,
  type PicturePreparer,
  type Plan,
  say,
  type Tool,
  type ToolContext,
  type ToolSchema,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import type * as twins from "@lyra/tool-schemas/global";
import { explaining } from "../disk/failures.ts";
import { effectOn, type Place, type Scope } from "../scope/scope.ts";
import type { UndoJournal } from "../undo/journal.ts";

/** The workspace or shared storage: all that a tool and its `global_` twin differ in. */
export interface Area {
  scope: Scope;
  /** Reading here needs the person's yes. */
  private: boolean;
  undo?: UndoJournal;
  preparePicture?: PicturePreparer;
  /** The folders that have been cleared of stale temporary files. */
  swept: Set<string>;
}

/** The schemas of either family. */
export type Schemas = typeof twins;

/** How a summary names a place: in full, where it could be mistaken for one in the workspace. */
export const label = (area: Area, place: Place): string => (area.private ? place.real : place.shown);

/** As `defineTool`, with system errors explained. */
export function fileTool<Args extends { path?: string; from?: string; to?: string }>(
  schema: ToolSchema<Args>,
  plan: (args: Args, context: ToolContext) => Plan | Promise<Plan>,
): Tool {
  return defineTool(schema, async (args, context) => {
    const subject = clip(args.from === undefined ? args.path || "." : `${args.from} or ${args.to}`, 300);
    const planned = await explaining(subject, () => plan(args, context));
    return { ...planned, run: () => explaining(subject, planned.run) };
  });
}

export function readPlan(area: Area, verb: Words, place: Place, run: Plan["run"]): Plan {
  const plan = { summary: say`${verb} ${label(area, place)}`, effects: [effectOn("read", place)] };
  if (!area.private) return worded({ ...plan, risk: "safe", run });
  return worded({
    ...plan,
    risk: "sensitive",
    readsPrivate: true,
    async run() {
      place.confirm();
      return run();
    },
  });
}

/** Why an edit fails says something of what the files hold, so in shared storage that too waits for a yes. */
export function failsAfterYes(files: string[], error: unknown): Plan {
  const [first, ...more] = new Set(files);
  return worded({
    risk: "sensitive",
    summary: say`Read ${first}${more.length > 0 ? say` and ${more.length} more` : ""}, to tell why an edit does not fit`,
    effects: [first ?? "", ...more].map((resource) => ({ action: "read", resource, scope: path.dirname(resource) })),
    readsPrivate: true,
    run: () => Promise.reject(error),
  });
}
