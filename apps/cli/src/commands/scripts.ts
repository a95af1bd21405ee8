import { escapeControls } from "@lyra/platform";
import { defineCommand, EXIT } from "../command.ts";
import { approvalFlags, jsonFlag, workspaceFlag } from "../flags.ts";
import { print, printJson, printList } from "../output.ts";
import { scriptInput } from "../script-input.ts";
import { runCall } from "../single-call.ts";

export const command = defineCommand({
  flags: { ...jsonFlag, ...approvalFlags, ...workspaceFlag },
  actions: [
    {
      usage: "[list]",
      about: "List the saved scripts",
      run: ({ lyra, flags }) =>
        printList(lyra.scripts.list(), {
          json: flags.json,
          row: ({ name, description }) => [name, description],
          empty: "There are no saved scripts. When one has worked in a chat, keep it with: /save NAME",
        }),
    },
    {
      usage: "show NAME",
      about: "Print a script's code",
      async run({ lyra, flags }, name) {
        const script = lyra.scripts.get(name);
        if (flags.json) printJson(script);
        else print(escapeControls(script.code));
      },
    },
    {
      usage: "run NAME [JSON]",
      about: "Run a script, with no model. JSON is its input",
      run(cli, name, typed = "") {
        const args = { name, input: scriptInput(typed) };
        return runCall(cli, "run_script", (options) => cli.lyra.call("run_script", args, options));
      },
    },
    {
      usage: "remove NAME",
      about: "Delete a script",
      async run({ lyra, interactive, confirm }, typed) {
        const { name } = lyra.scripts.get(typed);
        if (interactive && !(await confirm(`Delete the script ${name} for good?`))) return EXIT.failed;
        lyra.scripts.remove(name);
        print(`Removed ${name}.`);
        return EXIT.done;
      },
    },
  ],
  notes: `What a script would change is shown on one card, and is one undo. In a chat, /NAME runs one.

  lyra scripts run tidy '{"days":30}'`,
});
