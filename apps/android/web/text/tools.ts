// What a person calls a tool.
import { escapeLine } from "@lyra/platform";
import { language, optional, t } from "./translate.ts";

function aboutTool(kind: "name of" | "about", tool: string): string | undefined {
  const text = optional(`${kind} ${tool.replace(/^global_/, "")}`);
  return text && tool.startsWith("global_") ? t("In shared storage: {}", text) : text;
}

/** A tool of an MCP server keeps the name and the description that it came with. */
const toolName = (tool: string): string => aboutTool("name of", tool) ?? escapeLine(tool);

export const toolDescription = (tool: string, english: string): string => aboutTool("about", tool) ?? english;

/** A tool's name reads as English once its underscores are spaces, except for these. */
const ENGLISH_NAMES: [RegExp, string][] = [
  [/^run_command$/, "run a command"],
  [/^proot_command$/, "run a command in Linux"],
  [/^execute_shell_command$/, "run a command in Android's shell"],
  [/^execute_root_command$/, "run a command as root"],
  [/^ssh_exec$/, "run a command over SSH"],
  [/^run_script$/, "run a script"],
  [/^rename_move$/, "move or rename"],
  [/^web_search$/, "search the web"],
  [/^backup_automatic$/, "back up"],
  [/^ask_user$/, "ask you"],
  [/^browser_screenshot$/, "take a screenshot in the browser"],
  [/^device_screenshot$/, "take a screenshot"],
  [/^make_pdf$/, "make a PDF"],
  [/^(list|send)_sms$/, "$1 SMS"],
  [/^list_ssh_servers$/, "list SSH servers"],
  [/^list_webdav_servers$/, "list WebDAV servers"],
  [/^list_file_transfer_servers$/, "list FTP servers"],
  [/^browser_(.+)/, "$1 in the browser"],
  [/^device_(.+)/, "$1 on the phone"],
  [/^webdav_([a-z]+).*/, "$1 (WebDAV)"],
  [/^file_transfer_([a-z]+).*/, "$1 (FTP)"],
];

/** What a tool does, for its switch, and for a call that has no plan yet or never had one. */
export function actionName(tool: string): string {
  if (language.value === "zh") return toolName(tool);
  const own = tool.replace(/^global_/, "");
  const [pattern, name] = ENGLISH_NAMES.find(([pattern]) => pattern.test(own)) ?? [/^mcp_+/, "call "];
  const text = escapeLine(own.replace(pattern, name).replace(/_+/g, " "));
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${own === tool ? "" : " in shared storage"}`;
}
