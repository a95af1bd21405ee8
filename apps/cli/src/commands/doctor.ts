import { defineCommand, EXIT, Interrupted } from "../command.ts";
import { jsonFlag, workspaceFlag } from "../flags.ts";
import { note, print, printJson } from "../output.ts";
import { hangingIndent, visible } from "../terminal/layout.ts";

const ABOUT_REPORT = "You can paste this into a bug report. To see what it hides: lyra doctor --private";

const took = (ms: number): string => (ms < 100 ? "" : ` (${(ms / 1000).toFixed(1)} s)`);

export const command = defineCommand({
  flags: {
    ...jsonFlag,
    ...workspaceFlag,
    root: { about: "Try root too, which can raise a root prompt" },
    private: { about: "Show the paths, names and error texts that the report hides" },
  },
  actions: [
    {
      usage: "",
      about: "Try each part of Lyra, and print a report with no personal data",
      async run({ lyra, flags, stopSignal }) {
        const signal = stopSignal();
        const width = process.stdout.columns || Number.POSITIVE_INFINITY;
        let code: number = EXIT.done;
        try {
          for await (const finding of lyra.doctor({ root: flags.root, signal })) {
            const { status, ms } = finding;
            const { name, message } = flags.private ? finding : finding.anonymous;
            if (flags.json) printJson({ name, status, message, ms });
            else print(hangingIndent(status.padEnd(5), visible(`${name}: ${message}${took(ms)}`), width).join("\n"));
            if (status === "fail") code = EXIT.failed;
          }
        } catch (error) {
          throw signal.aborted ? new Interrupted() : error;
        }
        if (!flags.json && !flags.private) note(["", ...hangingIndent("", ABOUT_REPORT, width)].join("\n"));
        return code;
      },
    },
  ],
  notes:
    "It makes and undoes changes in a scratch folder of shared storage, and sends the model one tiny request. A warning is for something optional; only a failure makes it exit with 1.",
});
