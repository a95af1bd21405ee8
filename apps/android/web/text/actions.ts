// What a call does or did, in a line for a person. It comes from the plan's summary, so a new tool needs no entry here.
import { escapeLine } from "@lyra/platform";
import { mapContent, type Text } from "@lyra/tool-schemas";
import { inPastTense } from "./past-tense.ts";
import { actionName } from "./tools.ts";
import { language } from "./translate.ts";
import { said } from "./words.ts";

export interface Action {
  tool: string;
  summary?: Text;
  /** What its arguments name. */
  target: string;
  /** The target is a command, which says more by itself than inside a summary. */
  isCommand?: boolean;
}

/** A summary as a line. Only what is `done` is put in the past tense. */
export function summaryLine(summary: Text, done: boolean): string {
  return said(mapContent(done && language.value === "en" ? inPastTense(summary) : summary, escapeLine));
}

/** The line, and the target where that does not name it. */
export function describeAction(
  { tool, summary, target, isCommand }: Action,
  done: boolean,
): { title: string; target?: string } {
  if (!summary || isCommand || (language.value !== "en" && typeof summary === "string"))
    return { title: summaryLine(actionName(tool), done), target };
  return { title: summaryLine(summary, done) };
}
