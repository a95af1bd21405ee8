import { defineCommand } from "../command.ts";
import { jsonFlag, workspaceFlag } from "../flags.ts";
import type { CliHost } from "../host.ts";
import { print, printJson } from "../output.ts";

export const command = defineCommand({
  flags: { ...jsonFlag, ...workspaceFlag },
  actions: [
    {
      usage: "[list]",
      about: "List the tools, and why any cannot work here",
      async run({ lyra, flags }) {
        const rows = await lyra.tools.list();
        if (flags.json) return rows.forEach(printJson);
        const { toolList } = await import("../view/tool-list.ts");
        print(toolList(rows, process.stdout.columns || 80).join("\n"));
      },
    },
    { usage: "enable NAME|FAMILY...", about: "Switch tools on", run: (cli, ...names) => setAll(cli, names, true) },
    { usage: "disable NAME|FAMILY...", about: "Switch tools off", run: (cli, ...names) => setAll(cli, names, false) },
  ],
  notes: "A switch takes effect at once, also in a Lyra that is already running.",
});

async function setAll(cli: CliHost & { flags: { json?: boolean } }, names: string[], enabled: boolean): Promise<void> {
  for (const typed of names) {
    const tools = await cli.lyra.tools.set(typed, enabled);
    if (cli.flags.json) for (const name of tools) printJson({ name, enabled });
    else print(`Switched ${enabled ? "on" : "off"}: ${tools.join(", ")}`);
  }
}
