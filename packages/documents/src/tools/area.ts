import type { FileAccess, FileSource, Plan } from "@lyra/tool-schemas";
import type { Parser } from "../parser.ts";

/** The workspace or shared storage: all that a tool and its `global_` twin differ in. */
export interface Area {
  files: FileAccess;
  /** Reading here needs the person's yes. */
  private: boolean;
  /** Where the index for searches is kept. */
  indexFolder?: string;
  parser(): Promise<Parser>;
}

/** The plan of a call that only reads. */
export function readPlan(
  area: Area,
  verb: string,
  place: Pick<FileSource, "shown" | "real" | "effect">,
  run: Plan["run"],
): Plan {
  const plan = { summary: `${verb} ${area.private ? place.real : place.shown}`, effects: [place.effect], run };
  return area.private ? { ...plan, risk: "sensitive", readsPrivate: true } : { ...plan, risk: "safe" };
}
