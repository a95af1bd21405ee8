import {
  type FileAccess,
  type FileSource,
  type Plan,
  type ResolvedPath,
  say,
  type Words,
  worded,
} from "@lyra/tool-schemas";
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

/** How a summary names a place: in full, where it could be mistaken for one in the workspace. */
export const label = (area: Area, place: ResolvedPath): string => (area.private ? place.real : place.shown);

/** The plan of a call that only reads. */
export function readPlan(
  area: Area,
  verb: Words,
  place: Pick<FileSource, "shown" | "real" | "effect">,
  run: Plan["run"],
): Plan {
  const plan = { summary: say`${verb} ${label(area, place)}`, effects: [place.effect], run };
  return worded(area.private ? { ...plan, risk: "sensitive", readsPrivate: true } : { ...plan, risk: "safe" });
}
