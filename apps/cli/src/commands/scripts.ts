import { escapeControls } from "@lyra/platform";
import { defineCommand, EXIT } from "../command.ts";
import { approvalFlags, jsonFlag, workspaceFlag } from "../flags.ts";
import { print, printJson, printList } from "../output.ts";
import { scriptInput } from "../script-input.ts";
import { runCall } from "../single-call.ts";

export const command = defineCommand({
  flags: {
    ...jsonFlag,
    ...approvalFlags,
    ...workspaceFlag,
    queue: { about: "With run: wait for the yes in the app or lyra approvals" },
    tasker: { about: "With shortcut: make it for Tasker" },
  },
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
        const queued = cli.flags.queue && { approve: undefined, queue: true, unattended: true };
        return runCall(cli, "run_script", (options) => cli.lyra.call("run_script", args, { ...options, ...queued }));
      },
    },
    {
      usage: "shortcut NAME",
      about: "Let Termux:Widget or Tasker start a script",
      async run({ lyra, flags }, name) {
        print(`Wrote ${lyra.scripts.addShortcut(name, flags.tasker ? "tasker" : "widget")}.`);
        print(
          flags.tasker
            ? "In Tasker, add the action Plugin > Termux:Tasker, with that file's name and any JSON as one argument."
            : "Install the Termux:Widget app, and add its widget to the home screen, or refresh the one that is there.",
        );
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
