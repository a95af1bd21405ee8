import { messageOf } from "@lyra/platform";
import { addAccount } from "../accounts/add.ts";
import { trustOptions } from "../accounts/trust.ts";
import { defineCommand, EXIT, Interrupted, UsageError } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import type { CliHost } from "../host.ts";
import { note, print, printList } from "../output.ts";

const NONE = "There are no accounts. Run: lyra accounts add";

export const command = defineCommand({
  flags: {
    "password-stdin": { about: "With add: read the password, or the key's passphrase, from input" },
    key: { value: "FILE", about: "With add: an SSH private key, which is copied" },
    smtp: { value: "URL", about: "With add: where a mail account sends" },
    yes: { short: "y", about: "Trust the server's host key or certificate without asking" },
    ...jsonFlag,
  },
  actions: [
    {
      usage: "[list]",
      about: "List your accounts",
      run: async ({ lyra, flags }) =>
        printList((await lyra.accounts()).list(), {
          json: flags.json,
          row: ({ id, url, smtp, unverified }) => [
            id,
            `${url}${smtp ? `, sends by ${smtp}` : ""}${unverified ? ` (imported: run lyra accounts test ${id})` : ""}`,
          ],
          empty: NONE,
        }),
    },
    { usage: "add [ID] [URL]", about: "Log in and save; asks for what is left out", run: addAccount },
    {
      usage: "test [ID]",
      about: "Log in to one, or to all",
      run: (cli, id?: string) => (id ? testOne(cli, id) : testAll(cli)),
    },
    {
      usage: "remove [ID]",
      about: "Forget one, and its password or key",
      async run(cli, given?: string) {
        const id = given ?? (await chooseAccount(cli));
        (await cli.lyra.accounts()).remove(id);
        print(`Removed ${id}.`);
      },
    },
  ],
  notes: `A URL is ssh://, sftp://, ftp://, ftps://, dav://, davs://, imap:// or imaps://, then user@host[:port][/folder]. For a well-known mail provider, the address is enough.

  lyra accounts add nas ssh://me@192.168.1.5 --key ~/.ssh/id_ed25519
  lyra accounts add cloud davs://me@example.com/dav --password-stdin < password.txt
  lyra accounts add mail me@qq.com
  lyra accounts add work imaps://me@example.com@imap.example.com --smtp smtps://smtp.example.com`,
});

async function testOne(cli: CliHost, id: string): Promise<void> {
  const account = await (await cli.lyra.accounts()).test(id, trustOptions(cli));
  print(`${account.id}: logged in to ${account.url}`);
}

async function testAll(cli: CliHost): Promise<number> {
  const accounts = (await cli.lyra.accounts()).list();
  let code: number = EXIT.done;
  if (accounts.length === 0) note(NONE);
  for (const { id, url, unverified } of accounts) {
    // Passing a test makes an imported account usable, so the person must name it.
    if (unverified) {
      note(`${id}: skipped, as it was imported. If ${url} is yours, run: lyra accounts test ${id}`);
      continue;
    }
    await testOne(cli, id).catch((error: unknown) => {
      if (error instanceof Interrupted) throw error;
      note(`${id}: ${messageOf(error)}`);
      code = EXIT.failed;
    });
  }
  return code;
}

async function chooseAccount(cli: CliHost): Promise<string> {
  const accounts = (await cli.lyra.accounts()).list();
  if (!cli.interactive) throw new UsageError("ID is missing. Usage: lyra accounts remove ID");
  if (accounts.length === 0) throw new Error(NONE);
  const choices = accounts.map(({ id, url }) => ({ label: `${id}  ${url}`, value: id }));
  return (await cli.prompts()).choice("Remove which account?", choices);
}
