import { defineCommand } from "../command.ts";
import { approvalFlags, countOf, jsonFlag, limitFlag, workspaceFlag } from "../flags.ts";
import { localTime, printList } from "../output.ts";
import { runCall } from "../single-call.ts";

export const command = defineCommand({
  flags: { ...approvalFlags, ...limitFlag, ...jsonFlag, ...workspaceFlag },
  actions: [
    {
      usage: "",
      about: "Take back the newest undo",
      run: (cli) => runCall(cli, "redo", (options) => cli.lyra.redo({}, options)),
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
  notes: "It shows the change first, and refuses if a file has changed since the undo. A command is not run again.",
});
