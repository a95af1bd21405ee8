import path from "node:path";
import type { ToolResult } from "@lyra/tool-schemas";
import { formatBytes } from "@lyra/tool-schemas/internal";
import { defineCommand, EXIT } from "../command.ts";
import { approvalFlags, jsonFlag, workspaceFlag } from "../flags.ts";
import type { CliHost } from "../host.ts";
import { readInput } from "../input.ts";
import { note, plural, print, printJson } from "../output.ts";

type Cli = CliHost & { flags: { webdav?: string; secrets?: boolean; "passphrase-stdin"?: boolean; json?: boolean } };
type Imported = { changes: number; left_out: string[]; old_state_saved_in?: string; warning?: string };

export const command = defineCommand({
  flags: {
    webdav: { value: "ACCOUNT", about: "PATH is on this WebDAV account" },
    replace: { about: "On import, also remove what the backup lacks" },
    secrets: { about: "Include keys and passwords, under a passphrase" },
    "passphrase-stdin": { about: "As --secrets, with the passphrase piped in" },
    ...approvalFlags,
    ...workspaceFlag,
    ...jsonFlag,
  },
  actions: [
    {
      usage: "export [PATH]",
      about: "Write a backup, by default into the workspace",
      async run(cli, typed?: string) {
        const to = {
          path: typed && pathOf(cli, typed),
          account: cli.flags.webdav,
          passphrase: await passphrase(cli, true),
        };
        // The command itself is the yes, unless a file would be lost for good.
        const approveUpTo = cli.attendant.approveUpTo === "destructive" ? "destructive" : "changes";
        const result = await (await cli.lyra.backup()).export(to, {
          ...cli.attendant,
          approveUpTo,
          signal: cli.stopSignal(),
        });
        return report<{ path: string; bytes: number }>(cli, result, (file) =>
          print(`Wrote ${file.path} (${formatBytes(file.bytes)}).`),
        );
      },
    },
    {
      usage: "import PATH",
      about: "Show what a Lyra or Lyra-Code backup would change, then ask",
      async run(cli, typed) {
        const from = { path: pathOf(cli, typed), account: cli.flags.webdav, passphrase: await passphrase(cli, false) };
        const { approve, approveUpTo } = cli.attendant;
        const result = await (await cli.lyra.backup()).import(
          { ...from, mode: cli.flags.replace ? "replace" : "merge" },
          {
            signal: cli.stopSignal(),
            // Rights are restored only after they were shown, also where no card is.
            approve(request, signal) {
              const ahead = approveUpTo === "destructive";
              if (ahead || !cli.interactive) note(`${request.summary}\n${request.preview?.text}\n`);
              return ahead || (approve?.(request, signal) ?? false);
            },
          },
        );
        return report<Imported>(cli, result, ({ changes, old_state_saved_in, warning }) => {
          print(changes ? `Imported, with ${plural(changes, "change")}.` : "There was nothing new to import.");
          if (old_state_saved_in) print(`The old state is saved in ${old_state_saved_in}`);
          if (warning) note(warning);
        });
      },
    },
  ],
  notes: "Only keys and passwords are encrypted: whoever has the zip can read the conversations.",
});

const pathOf = ({ flags }: Cli, typed: string): string =>
  flags.webdav ? typed : path.resolve(typed) + (typed.endsWith("/") ? "/" : "");

async function passphrase({ flags, prompts }: Cli, twice: boolean): Promise<string | undefined> {
  if (flags["passphrase-stdin"]) return (await readInput({ maxBytes: 4096 }))?.trim();
  if (!flags.secrets) return undefined;
  const ask = async (question: string): Promise<string> =>
    (await (await prompts()).text(question, { hidden: true })).trim();
  const typed = await ask("Passphrase");
  if (twice && typed !== (await ask("The same again"))) throw new Error("The two passphrases differ. Try again.");
  return typed;
}

function report<Content>(cli: Cli, result: ToolResult, show: (content: Content) => void): number {
  if (cli.flags.json) printJson(result);
  else if (result.ok) show(result.content as Content);
  else note(result.error);
  if (result.ok) return EXIT.done;
  return cli.stopSignal().aborted ? EXIT.interrupted : EXIT.failed;
}
