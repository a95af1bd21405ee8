import { defineCommand } from "../command.ts";
import { approvalFlags, countOf, jsonFlag, limitFlag, workspaceFlag } from "../flags.ts";
import { localTime, printList } from "../output.ts";
import { runCall, showsCard } from "../single-call.ts";

export const command = defineCommand({
  flags: {
    turn: { about: "Take back every change of the newest turn" },
    only: { about: "Take back only this file or folder", value: "PATH", multiple: true },
    except: { about: "Leave this file or folder for a later undo", value: "PATH", multiple: true },
    "except-meanwhile": { about: "Leave what a command's script does not explain" },
    unchanged: { about: "Leave the files that have changed since, and take back the rest" },
    skip: { about: "Keep that change for good, to reach older ones" },
    ...approvalFlags,
    ...limitFlag,
    ...jsonFlag,
    ...workspaceFlag,
  },
  actions: [
    {
      usage: "",
      about: "Take back the newest change to files or mail",
      run(cli) {
        const { turn, skip, only, except, unchanged } = cli.flags;
        const meanwhile = cli.flags["except-meanwhile"] ? false : undefined;
        const choice = { turn, skip, only, except, meanwhile, unchanged: unchanged || showsCard(cli) || undefined };
        return runCall(cli, "undo", (options) => cli.lyra.undo(choice, options));
      },
    },
    {
      usage: "list",
      about: "List what can be taken back, newest first",
      async run({ lyra, flags }) {
        await printList(await lyra.changes({ limit: countOf("limit", flags.limit) }), {
          json: flags.json,
          row: ({ time, summary, irreversible }) => [localTime(time), irreversible ? `${summary} (no undo)` : summary],
          empty: "There is nothing to undo.",
        });
      },
    },
    {
      usage: "clear",
      about: "Give up what undo holds, and free its space",
      run: (cli) => runCall(cli, "free_undo_space", (options) => cli.lyra.clearUndo(options)),
    },
  ],
  notes:
    "It covers file tools, commands, and moved or flagged mail. It shows the change first, and offers the unchanged files if some have changed since; with --yes or --approve it refuses then, unless you give --unchanged. lyra redo takes an undo back.",
});
