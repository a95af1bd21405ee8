import { commandOutput } from "@lyra/runtime/internal";
import type { Progress, ToolResult } from "@lyra/tool-schemas";
import type { CliHost } from "../host.ts";
import { note, print } from "../output.ts";
import { createActivity } from "./activity.ts";
import { printRows, resultCard } from "./result-card.ts";

/** Shows a lone call's progress, then its content on standard output and its card on standard error. */
export async function showCall(
  cli: CliHost,
  tool: string,
  call: (progress: (update: Progress) => void) => Promise<ToolResult>,
): Promise<ToolResult> {
  const screen = cli.interactive ? await cli.screen() : undefined;
  const activity = screen && createActivity(screen);
  activity?.start(tool, tool);
  const result = await call((update) => activity?.progress(tool, update));
  activity?.stop();

  // A person reads a script's result as the chat shows it. A pipe gets the data.
  if (tool === "run_script" && process.stdout.isTTY) {
    printRows((width) => resultCard(result, width, { brief: false, showsValue: true }));
    return result;
  }

  const { content } = result;
  const output = commandOutput(content);
  const text = output?.stdout ?? (typeof content === "string" ? content : JSON.stringify(content, null, 2));
  if (text) print(text);
  if (output?.stderr) note(output.stderr);
  printRows((width) => resultCard(result, width, { brief: false }));
  return result;
}
