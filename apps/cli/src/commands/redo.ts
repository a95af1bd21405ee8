import { defineCommand } from "../command.ts";
import { approvalFlags, countOf, jsonFlag, limitFlag, workspaceFlag } from "../flags.ts";
import { localTime, printList } from "../output.ts";
import { runCall, showsCard } from "../single-call.ts";

export const command = defineCommand({
  flags: {
    only: {
      about: "Redo only this file or folder, from the newest undo that touched it",
      value: "PATH",
      multiple: true,
    },
    unchanged: { about: "Leave the files that have changed since, and redo the rest" },
    ...approvalFlags,
    ...limitFlag,
    ...jsonFlag,
    ...workspaceFlag,
  },
  actions: [
    {
      usage: "",
      about: "Take back the newest undo",
      run(cli) {
        const choice = { only: cli.flags.only, unchanged: cli.flags.unchanged || showsCard(cli) || undefined };
        return runCall(cli, "redo", (options) => cli.lyra.redo(choice, options));
      },
    },
    {
      usage: "list",
      about: "List what was undone and can be made again, newest first",
      async run({ lyra, flags }) {
        await printList(await lyra.changes({ limit: countOf("limit", flags.limit), undone: true }), {
          json: flags.json,
          row: ({ time, summary }) => [localTime(time), summary],
          empty: "There is nothing to redo.",
        });
      },
    },
  ],
  notes:
    "It shows the change first, and offers the unchanged files if some have changed since the undo; with --yes or --approve it refuses then, unless you give --unchanged. A command is not run again.",
});
