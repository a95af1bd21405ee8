import { defineCommand } from "../command.ts";
import { jsonFlag, workspaceFlag } from "../flags.ts";
import { readInput } from "../input.ts";
import { flush, note, print, printJson } from "../output.ts";

const MAX_INPUT_BYTES = 64 * 1024 * 1024;

export const command = defineCommand({
  flags: { ...jsonFlag, ...workspaceFlag },
  actions: [
    {
      usage: "",
      about: "Classify each line of standard input, running nothing",
      async run({ lyra, flags }) {
        const guard = await lyra.guard();
        if (process.stdin.isTTY) note("Type commands, one a line, then press Ctrl-D.");
        const lines = ((await readInput({ maxBytes: MAX_INPUT_BYTES })) ?? "").split(/\r?\n/);
        if (lines.at(-1) === "") lines.pop();
        for (const line of lines) {
          const { verdict, reason } = guard(line);
          if (flags.json) printJson({ command: line, verdict, reason });
          else print(`${verdict.padEnd(12)}${reason}`);
          if (process.stdout.writableNeedDrain) await flush();
        }
      },
    },
  ],
  notes: "The verdicts are read-only, changes, destructive and blocked. Example: echo 'rm -r build' | lyra guard",
});
