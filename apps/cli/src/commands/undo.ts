import { defineCommand } from "../command.ts";
import { approvalFlags, countOf, jsonFlag, limitFlag, workspaceFlag } from "../flags.ts";
import { localTime, printList } from "../output.ts";
import { runCall } from "../single-call.ts";

export const command = defineCommand({
  flags: {
    turn: { about: "Take back every change of the newest turn" },
    skip: { about: "Keep that change for good, to reach older ones" },
    ...approvalFlags,
    ...limitFlag,
    ...jsonFlag,
    ...workspaceFlag,
  },
  actions: [
    {
      usage: "",
      about: "Take back the newest change to files",
      run: (cli) =>
        runCall(cli, "undo", (options) => cli.lyra.undo({ turn: cli.flags.turn, skip: cli.flags.skip }, options)),
    },
    {
      usage: "list",
      about: "List what can be taken back, newest first",
      async run({ lyra, flags }) {
        await printList(await lyra.changes({ limit: countOf("limit", flags.limit) }), {
          json: flags.json,
          row: ({ time, summary }) => [localTime(time), summary],
          empty: "There is nothing to undo.",
        });
      },
    },
  ],
  notes:
    "It covers file tools and commands. It shows the change first, and refuses if a file has changed since. lyra redo takes an undo back.",
});
