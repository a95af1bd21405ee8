import path from "node:path";
import { formatBytes, plural } from "@lyra/platform";
import type { ExportedFile } from "@lyra/runtime";
import { spell, type Text, type ToolResult } from "@lyra/tool-schemas";
import { defineCommand, EXIT, UsageError } from "../command.ts";
import { approvalFlags, countOf, jsonFlag, workspaceFlag } from "../flags.ts";
import type { CliHost } from "../host.ts";
import { readInput } from "../input.ts";
import { note, print, printJson } from "../output.ts";
import { showAutomatic } from "./backup-status.ts";

type Cli = CliHost & {
  flags: {
    webdav?: string;
    secrets?: boolean;
    encrypt?: boolean;
    plain?: boolean;
    "passphrase-stdin"?: boolean;
    json?: boolean;
  };
};
type Imported = {
  changes: number;
  left_out: Text[];
  old_state_saved_in?: string;
  warning?: string;
  warning_words?: Text;
};

export const command = defineCommand({
  flags: {
    webdav: { value: "ACCOUNT", about: "PATH is on this WebDAV account" },
    replace: { about: "On import, also remove what the backup lacks" },
    secrets: { about: "Include keys and passwords, under a passphrase" },
    encrypt: { about: "As --secrets, with the whole backup under the passphrase" },
    plain: { about: "Leave it readable, even in a phone's shared storage" },
    "passphrase-stdin": { about: "As --secrets, with the passphrase piped in" },
    keep: { value: "N", about: "How many automatic backups stay (7)" },
    at: { value: "HH:MM", about: "When an automatic backup is made (03:00)" },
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
          encrypt: cli.flags.plain ? false : cli.flags.encrypt,
        };
        // The command itself is the yes, unless a file would be lost for good.
        const approveUpTo = cli.attendant.approveUpTo === "destructive" ? "destructive" : "changes";
        const result = await (await cli.lyra.backup()).export(to, {
          ...cli.attendant,
          approveUpTo,
          signal: cli.stopSignal(),
        });
        if (result.ok) delete (result.content as ExportedFile).warning_words;
        return report<ExportedFile>(cli, result, (file) => {
          print(`Wrote ${file.path} (${formatBytes(file.bytes)})${file.encrypted ? ", encrypted" : ""}.`);
          if (file.stored_passphrase) note("It opens with the passphrase of automatic backup.");
          if (file.masked) note(`A key is masked in ${file.masked.join(", ")}. To keep it, back up with --encrypt.`);
          if (file.warning) note(file.warning);
        });
      },
    },
    {
      usage: "import PATH",
      about: "Show what a Lyra or Lyra-Code backup would change, then ask",
      async run(cli, typed) {
        const from = { path: pathOf(cli, typed), account: cli.flags.webdav, passphrase: await passphrase(cli, false) };
        const { approve, approveUpTo, ask } = cli.attendant;
        const result = await (await cli.lyra.backup()).import(
          { ...from, mode: cli.flags.replace ? "replace" : "merge" },
          {
            signal: cli.stopSignal(),
            ask,
            // Rights are restored only after they were shown, also where no card is.
            approve(request, signal) {
              const ahead = approveUpTo === "destructive";
              if (ahead || !cli.interactive) note(`${request.summary}\n${request.preview?.text}\n`);
              return ahead || (approve?.(request, signal) ?? false);
            },
          },
        );
        const { content } = result as { content: Imported };
        if (result.ok) {
          content.left_out = content.left_out.map((line) => spell(line));
          delete content.warning_words;
        }
        return report<Imported>(cli, result, ({ changes, old_state_saved_in, warning }) => {
          print(changes ? `Imported, with ${plural(changes, "change")}.` : "There was nothing new to import.");
          if (old_state_saved_in) print(`The old state is saved in ${old_state_saved_in}`);
          if (warning) note(warning);
        });
      },
    },
    {
      usage: "auto [WHEN] [FOLDER]",
      about: "Show automatic backup, or set it. WHEN is daily, weekly, now or off",
      async run(cli, typed?: string, folder?: string) {
        const { automatic } = await cli.lyra.backup();
        const { webdav: account, keep, at } = cli.flags;
        const when = typed?.toLowerCase();
        if (when === "daily" || when === "weekly") {
          if (!folder) throw new UsageError(`Name the folder, as in: lyra backup auto ${when} ~/backups`);
          const wish = { folder: pathOf(cli, folder), account, at, keep: countOf("keep", keep) };
          const every = when === "daily" ? "day" : "week";
          const typedPassphrase = await passphrase(cli, true);
          if (cli.flags.plain && typedPassphrase !== undefined)
            throw new UsageError("With --plain, an automatic backup takes no passphrase.");
          await automatic.set(
            { ...wish, every, passphrase: cli.flags.plain ? false : typedPassphrase },
            { ask: cli.attendant.ask, signal: cli.stopSignal() },
          );
        } else if (folder || account || keep || at || (when && when !== "now" && when !== "off"))
          throw new UsageError("Give daily or weekly with a folder, or else now or off alone.");
        else if (when === "now") await automatic.run();
        else if (when === "off") automatic.off();
        return showAutomatic(cli, automatic, when !== undefined);
      },
    },
  ],
  notes:
    "A backup in a phone's shared storage is encrypted unless you give --plain. Elsewhere, without --encrypt, whoever has the zip can read the conversations. An automatic backup with a passphrase is always encrypted.",
});

const pathOf = ({ flags }: Cli, typed: string): string =>
  flags.webdav ? typed : path.resolve(typed) + (typed.endsWith("/") ? "/" : "");

async function passphrase({ flags, prompts }: Cli, twice: boolean): Promise<string | undefined> {
  if (flags.plain && flags.encrypt) throw new UsageError("Give --plain or --encrypt, not both.");
  if (flags["passphrase-stdin"]) return (await readInput({ maxBytes: 4096 }))?.trim();
  if (!flags.secrets && !flags.encrypt) return undefined;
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
