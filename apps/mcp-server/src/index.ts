import { escapeControls, messageOf } from "@lyra/platform";
import { UsageError } from "@lyra/runtime/internal/flags";
import { HELP, parseFlags } from "./flags.ts";
import { VERSION } from "./version.ts";

const note = (text: string): void => void process.stderr.write(`${escapeControls(text)}\n`);

/** Runs `lyra-mcp` with these arguments until its input closes or a signal stops it. Gives the exit code. */
export async function runMcpServer(args: string[]): Promise<number> {
  try {
    const flags = parseFlags(args);
    if (flags.help || flags.version) process.stdout.write(`${flags.help ? HELP : VERSION}\n`);
    else await (await import("./serve.ts")).serve(flags, note);
    return 0;
  } catch (error) {
    note(messageOf(error));
    return error instanceof UsageError ? 2 : 1;
  }
}
