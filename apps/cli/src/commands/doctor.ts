import { defineCommand, EXIT } from "../command.ts";
import { jsonFlag, workspaceFlag } from "../flags.ts";
import { print, printJson } from "../output.ts";
import { hangingIndent, visible } from "../terminal/layout.ts";

export const command = defineCommand({
  flags: { ...jsonFlag, ...workspaceFlag, root: { about: "Try root too, which can raise a root prompt" } },
  actions: [
    {
      usage: "",
      about: "Try each part of Lyra, and say how to mend what fails",
      async run({ lyra, flags }) {
        let code: number = EXIT.done;
        for await (const { name, status, message } of lyra.doctor({ root: flags.root })) {
          const width = process.stdout.columns || Number.POSITIVE_INFINITY;
          if (flags.json) printJson({ name, status, message });
          else print(hangingIndent(status.padEnd(5), visible(`${name}: ${message}`), width).join("\n"));
          if (status === "fail") code = EXIT.failed;
        }
        return code;
      },
    },
  ],
  notes:
    "It sends the model one tiny request. A warning is for something optional; only a failure makes it exit with 1.",
});
