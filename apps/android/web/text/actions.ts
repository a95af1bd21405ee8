// What a call does or did, in a line for a person. It comes from the plan's summary, so a new tool needs no entry here.
import { escapeLine } from "@lyra/platform";
import { mapContent, spell, type Text } from "@lyra/tool-schemas";
import { inPastTense } from "./past-tense.ts";
import { language } from "./translate.ts";
import { said, toolName } from "./words.ts";

/** A tool's name reads as English once its underscores are spaces, except for these. */
const ENGLISH_NAMES: [RegExp, string][] = [
  [/^(run|proot)_command$/, "run a command"],
  [/^execute_shell_command$/, "run a command in Android's shell"],
  [/^execute_root_command$/, "run a command as root"],
  [/^ssh_exec$/, "run a command over SSH"],
  [/^run_script$/, "run a script"],
  [/^rename_move$/, "move or rename"],
  [/^web_search$/, "search the web"],
  [/^backup_automatic$/, "back up"],
  [/^ask_user$/, "ask you"],
  [/^(browser|device)_screenshot$/, "take a screenshot"],
  [/^browser_(.+)/, "$1 in the browser"],
  [/^device_(.+)/, "$1 on the phone"],
  [/^webdav_([a-z]+).*/, "$1 (WebDAV)"],
  [/^file_transfer_([a-z]+).*/, "$1 (FTP)"],
];

/** What a tool does, for a call that has no plan yet, or never had one. */
export function actionName(tool: string): string {
  if (language.value === "zh") return toolName(tool);
  const own = tool.replace(/^global_/, "");
  const [pattern, name] = ENGLISH_NAMES.find(([pattern]) => pattern.test(own)) ?? [/^mcp_+/, "call "];
  const text = escapeLine(own.replace(pattern, name).replace(/_+/g, " "));
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${own === tool ? "" : " in shared storage"}`;
}

export interface Action {
  tool: string;
  summary?: Text;
  /** What its arguments name. */
  target: string;
  /** The target is a command, which says more by itself than inside a summary. */
  isCommand?: boolean;
}

/** The line, and the target where that does not name it. Only what is `done` is put in the past tense. */
export function describeAction(
  { tool, summary, target, isCommand }: Action,
  done: boolean,
): { title: string; target?: string } {
  const isEnglish = language.value === "en";
  const tense = (text: Text): Text => (done && isEnglish ? inPastTense(text) : text);
  if (!summary || isCommand || (!isEnglish && typeof summary === "string"))
    return { title: spell(tense(actionName(tool))), target };
  return { title: said(mapContent(tense(summary), escapeLine)) };
}
