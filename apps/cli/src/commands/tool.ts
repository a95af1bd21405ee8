import { defineCommand } from "../command.ts";
import { approvalFlags, workspaceFlag } from "../flags.ts";
import { readInput } from "../input.ts";
import { runCall } from "../single-call.ts";

// Room for the largest file that the tools take, with every character escaped.
const MAX_ARGUMENT_BYTES = 128 * 1024 * 1024;

export const command = defineCommand({
  flags: { json: { about: "Print the bare result" }, ...approvalFlags, ...workspaceFlag },
  actions: [
    {
      usage: "NAME [ARGS|-]",
      about: "Call a tool. ARGS is a JSON object, and - reads it from input",
      async run(cli, name, typed = "{}") {
        const args = typed === "-" ? await readInput({ maxBytes: MAX_ARGUMENT_BYTES }) : typed;
        return runCall(cli, name, (options) => cli.lyra.call(name, args, options));
      },
    },
  ],
  notes: `It is approved and audited like any other call, and exits with 1 unless the result is ok.

  lyra tool read_file '{"path":"a.md"}'`,
});
