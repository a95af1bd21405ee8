import { clip, codeOf, didYouMean, messageOf } from "@lyra/platform";
import { EXIT, Interrupted, UsageError } from "./command.ts";
import { parseCommandLine, splitCommand, wantsHelp } from "./command-line.ts";
import { COMMANDS, DEFAULT_COMMAND } from "./command-table.ts";
import { flush, note, noteWrapped, print, printJson } from "./output.ts";

const OWN_SCRIPT = `${import.meta.dirname}/lyra.js`;

/** Runs one command line, and ends the process with its exit code. */
export async function main(args: string[]): Promise<never> {
  process.on("uncaughtException", (error) => {
    // Said last, once the screen has given the terminal back.
    process.on("exit", () => report(error, args));
    process.exit(EXIT.failed);
  });
  // With standard error gone there is nowhere left to complain.
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") note(`Could not write the output: ${error.message}`);
    // A command with work under way stops it as for a closed terminal.
    if (!process.emit("SIGHUP", "SIGHUP")) process.exit(codeOf(error) === "EPIPE" ? EXIT.done : EXIT.failed);
  });
  const code = await dispatch(args).catch((error: unknown) => report(error, args));
  await flush();
  process.exit(code);
}

async function dispatch(args: string[]): Promise<number> {
  const { name: typed, rest } = splitCommand(args);
  if (typed === "help") return dispatch([...rest, "--help"]);
  if (typed === undefined && (wantsHelp(rest, {}) || rest.includes("--version") || rest.includes("-v"))) {
    const { overview, VERSION } = await import("./help.ts");
    print(wantsHelp(rest, {}) ? overview() : VERSION);
    return EXIT.done;
  }
  // The MCP server is a program of its own too, so it brings its own flags and help.
  const verb = typed === "mcp" ? splitCommand(rest) : undefined;
  if (verb?.name === "serve") {
    (await import("@lyra/runtime/internal")).setOwnCommand(OWN_SCRIPT);
    return (await import("@lyra/mcp-server")).runMcpServer(verb.rest);
  }
  const name = typed ?? DEFAULT_COMMAND;
  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!entry) {
    const next =
      didYouMean(name, Object.keys(COMMANDS), "lyra ") ?? 'Give a task with lyra run "…", or see lyra --help.';
    throw new UsageError(`There is no command "${clip(name, 40)}". ${next}`);
  }
  const { command } = await entry.load();
  if (wantsHelp(rest, command.flags)) {
    print((await import("./help.ts")).commandHelp(name, command));
    return EXIT.done;
  }
  const line = parseCommandLine(typed ? `lyra ${typed}` : "lyra", command, rest);
  const host = (await import("./host.ts")).createHost(line.flags, OWN_SCRIPT);
  // These two say how the service is, and so must leave it as they find it. The app keeps it by itself.
  if (!["service", "doctor", "serve"].includes(name)) host.lyra.keepService(noteWrapped);
  try {
    return (await line.action.run({ ...host, flags: line.flags as never }, ...line.args)) ?? EXIT.done;
  } finally {
    await host.close();
  }
}

function report(error: unknown, args: string[]): number {
  if (error instanceof Interrupted) return EXIT.interrupted;
  const message = messageOf(error);
  note(process.env.LYRA_DEBUG && error instanceof Error ? (error.stack ?? message) : message);
  if (error instanceof UsageError) return EXIT.usage;
  const isOurs = error instanceof Error && error.name === "LyraError" && "code" in error;
  if (args.includes("--json")) printJson({ type: "error", code: isOurs ? error.code : "failed", message });
  return EXIT.failed;
}
