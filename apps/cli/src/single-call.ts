import type { ToolCallOptions } from "@lyra/runtime";
import { riskAtMost, type ToolResult } from "@lyra/tool-schemas";
import { EXIT } from "./command.ts";
import type { CliHost } from "./host.ts";
import { printJson } from "./output.ts";

/** Whether a person will read the card of a change, so that it can offer less than was asked for. */
export const showsCard = ({ interactive, attendant: { approveUpTo = "safe" } }: CliHost): boolean =>
  interactive && !riskAtMost("changes", approveUpTo);

/** Makes one call that no model asked for, with the chat's cards, prints its result, and gives the exit code. */
export async function runCall(
  cli: CliHost & { flags: { json?: boolean } },
  tool: string,
  call: (options: ToolCallOptions) => Promise<ToolResult>,
): Promise<number> {
  const options = { ...cli.attendant, signal: cli.stopSignal() };
  const result = cli.flags.json
    ? await call(options)
    : await (await import("./view/call-view.ts")).showCall(cli, tool, (progress) => call({ ...options, progress }));
  if (cli.flags.json) printJson(result);
  if (result.ok) return EXIT.done;
  return options.signal.aborted ? EXIT.interrupted : EXIT.failed;
}
