import path from "node:path";
import { clip } from "@lyra/platform";
import {
  defineTool,
  type Plan,
  type StagedCall,
  say,
  type Tool,
  type ToolContext,
  type ToolSchema,
  worded,
} from "@lyra/tool-schemas";
import type * as twins from "@lyra/tool-schemas/global";
import type { Stager } from "../changes/staging.ts";
import { explaining } from "../disk/failures.ts";
import { type Area, draftOf } from "../scope/area.ts";

/** The schemas of either family. */
export type Schemas = typeof twins;

type Paths = { path?: string; from?: string; to?: string; changes?: unknown };

const subjectOf = (args: Paths): string =>
  clip(args.from === undefined ? args.path || "." : `${args.from} or ${args.to}`, 300);

/** As `defineTool`, with system errors explained. */
export function fileTool<Args extends Paths>(
  schema: ToolSchema<Args>,
  plan: (args: Args, context: ToolContext) => Plan | Promise<Plan>,
): Tool {
  return defineTool(schema, async (args, context) => {
    const planned = await explaining(subjectOf(args), () => plan(args, context));
    return { ...planned, run: () => explaining(subjectOf(args), planned.run) };
  });
}

let engine: Promise<[typeof import("../changes/staging.ts"), typeof import("../changes/plan.ts")]> | undefined;

/** A tool that only stages operations. It may give a plan of its own where there is nothing to stage. */
export function defineChange<Args extends Paths>(
  schema: ToolSchema<Args>,
  area: Area,
  stage: (draft: Stager, args: Args, context: ToolContext) => StagedCall | Plan | Promise<StagedCall | Plan>,
): Tool {
  return fileTool(schema, async (args, context) => {
    engine ??= Promise.all([import("../changes/staging.ts"), import("../changes/plan.ts")]);
    const [{ createStager }, { planStaged }] = await engine;
    const stager = createStager(area, draftOf(context));
    const call = await stage(stager, args, context);
    return "run" in call ? call : planStaged(stager, call, context);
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
