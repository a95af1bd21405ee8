import { type Answer, type ApprovalRequest, type Attendant, type Lyra, openLyra } from "@lyra/runtime";
import { allowSlowConnections, setOwnCommand } from "@lyra/runtime/internal";
import { approvedRisk } from "@lyra/runtime/internal/flags";
import { COMMAND_HINTS } from "@lyra/runtime/internal/hints";
import { type Risk, setHints } from "@lyra/tool-schemas";
import { EXIT, UsageError } from "./command.ts";
import type { Prompts } from "./terminal/prompts.ts";
import type { Screen } from "./terminal/screen.ts";

/** What every command can reach. Whatever needs the terminal is loaded on first use. */
export interface CliHost {
  lyra: Lyra;
  /** There is a terminal to ask on, even if input is piped. */
  interactive: boolean;
  /** How the runtime reaches the person: `--approve` and `--yes`, then cards, or else a no that names the flag. */
  attendant: Attendant;
  /** Aborts on Ctrl-C, SIGTERM or a closed terminal. Once it has been asked for, the command must end by itself. */
  stopSignal(): AbortSignal;
  /** These two throw where there is no terminal. */
  screen(): Promise<Screen>;
  prompts(): Promise<Prompts>;
  /** True at once under `--yes`. With no terminal it throws, naming that flag. */
  confirm(question: string): Promise<boolean>;
}

export function createHost(
  flags: { workspace?: string; approve?: Risk; yes?: boolean },
  script: string,
): CliHost & {
  close(): Promise<void>;
} {
  setHints(COMMAND_HINTS);
  setOwnCommand(script);
  allowSlowConnections();
  const lyra = openLyra({ workspace: flags.workspace });
  const interactive = process.stderr.isTTY === true;
  let opening: Promise<Screen> | undefined;
  let stop: AbortSignal | undefined;

  async function screen(): Promise<Screen> {
    if (!interactive) throw new UsageError("This needs a terminal to ask on. Run it in one, or see --help for flags.");
    opening ??= import("./terminal/screen.ts").then(({ openScreen }) => {
      // Dying of the signal would leave the cursor hidden.
      process.on("SIGINT", () => stop ?? process.exit(EXIT.interrupted));
      return openScreen();
    });
    return opening;
  }

  const prompts = async (): Promise<Prompts> => (await import("./terminal/prompts.ts")).createPrompts(await screen());

  const cards: Attendant = {
    approve: async (request, signal) =>
      (await import("./view/approval-card.ts")).askApproval(await screen(), request, signal),
    ask: async (question, signal) =>
      (await import("./view/question-card.ts")).askQuestion(await screen(), question, signal),
  };

  return {
    lyra,
    interactive,
    attendant: {
      approveUpTo: approvedRisk(flags),
      ...(interactive ? cards : { approve: refuse }),
    },
    stopSignal: () => (stop ??= abortOnSignals()),
    screen,
    prompts,
    async confirm(question) {
      if (flags.yes) return true;
      if (!interactive) throw new Error(`${question} There is no terminal to answer on, so say yes ahead with --yes.`);
      return (await prompts()).confirm(question);
    },
    async close() {
      (await opening)?.close();
      await lyra.close();
    },
  };
}

function refuse({ risk, alwaysAsk }: ApprovalRequest): Answer {
  const next = alwaysAsk
    ? "No flag allows this: the user must answer it in a terminal or in the app."
    : `The user can allow this with --approve ${risk} or --yes.`;
  return { approved: false, reason: `there is no terminal to ask on. ${next}` };
}

function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  // A second Ctrl-C does not wait for the work to wind down.
  process.on("SIGINT", () => (controller.signal.aborted ? process.exit(EXIT.interrupted) : controller.abort()));
  return controller.signal;
}
