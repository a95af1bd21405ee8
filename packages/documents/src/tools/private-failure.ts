import { type FileSource, type Plan, say, type ToolContext, worded } from "@lyra/tool-schemas";
import type { Dependencies } from "./dependencies.ts";

type Planner<Args> = (deps: Dependencies, args: Args, context: ToolContext) => Promise<Plan>;

/** Why a plan fails may tell what a file holds, such as its pages or its names. Where reading needs a yes, so does that. */
export function failingAfterYes<Args>(plan: Planner<Args>): Planner<Args> {
  return async (deps, args, context) => {
    const { files } = deps;
    if (!files.private) return plan(deps, args, context);
    const read = new Map<string, FileSource>();
    async function source(typed: string, from: ToolContext): Promise<FileSource> {
      const file = await files.source(typed, from);
      const noted = <Result>(result: Result): Result => read.set(file.real, file) && result;
      return { ...file, open: () => noted(file.open()), onDisk: () => noted(file.onDisk()) };
    }
    try {
      return await plan({ ...deps, files: { ...files, source } }, args, context);
    } catch (error) {
      const [first, ...more] = read.values();
      if (!first || context.signal.aborted) throw error;
      return worded({
        risk: "sensitive",
        summary: say`Read ${files.label(first)}${more.length > 0 ? say` and ${more.length} more` : ""}`,
        effects: [first, ...more].map(({ effect }) => effect),
        readsPrivate: true,
        run: () => Promise.reject(error),
      });
    }
  };
}
