import fs from "node:fs";
import os from "node:os";
import { codeOf } from "@lyra/platform";
import type { Accounts, NewAccount } from "@lyra/runtime";
import { Interrupted, UsageError } from "../command.ts";
import type { CliHost } from "../host.ts";
import { decodeText, readInput } from "../input.ts";
import { note, print } from "../output.ts";
import { askAddress, askUntilValid } from "./questions.ts";
import { trustOptions } from "./trust.ts";

export type AddCall = CliHost & { flags: { "password-stdin"?: boolean; key?: string; smtp?: string } };

const MAX_SECRET_BYTES = 64 * 1024;

/** Takes what the command line gives, and asks for the rest. */
export async function addAccount(cli: AddCall, givenId?: string, givenUrl?: string): Promise<void> {
  const accounts = await cli.lyra.accounts();
  if (givenId?.includes("://")) throw new UsageError("The id comes first: lyra accounts add ID URL");
  if (!givenUrl && !cli.interactive) throw new UsageError("With no terminal, give both: lyra accounts add ID URL");
  // An id alone enters a known account's password again.
  const known = givenId ? accounts.find(givenId) : undefined;
  const address = givenUrl ? { url: givenUrl } : (known ?? (await askAddress(accounts, await cli.prompts())));
  const given = { ...address, ...(cli.flags.smtp && { smtp: cli.flags.smtp }) };
  const { url, password, hint } = accounts.resolve(given);
  const id = givenId ?? (await askId(cli, accounts, url));
  const old = accounts.find(id);
  if (old && old.url !== url && !(await cli.confirm(`${old.id} is ${old.url} now. Replace it?`)))
    throw new Interrupted();

  if (/^(ftp|dav):/.test(url))
    note("This kind of URL is not encrypted: the network can read the password and the files.");
  if (address === known && known.smtp && !cli.flags.smtp) note(`The password also goes to ${known.smtp}.`);
  const secrets = await readSecrets(cli, accounts, { url, password, hint });
  const added = await accounts.add({ ...given, id, ...secrets }, trustOptions(cli));
  print(`Logged in to ${added.url}, and saved it as ${added.id}.`);
}

async function askId(cli: CliHost, accounts: Accounts, url: string): Promise<string> {
  const prompts = await cli.prompts();
  const usual = /[a-z][\w-]*(?=(\.[a-z]+)?$)/i.exec(new URL(url).hostname)?.[0];
  const initial = usual && accounts.freeId(usual, url);
  return askUntilValid(() => prompts.text("A short name for it", { initial }), accounts.checkId);
}

async function readSecrets(
  cli: AddCall,
  accounts: Accounts,
  { url, password, hint }: { url: string; password?: string; hint?: string },
): Promise<Pick<NewAccount, "password" | "privateKey" | "passphrase">> {
  const { key, "password-stdin": piped } = cli.flags;
  async function secret(question: string): Promise<string | undefined> {
    // Only the line end goes, since a password may start or end with a space.
    if (piped && !process.stdin.isTTY)
      return (await readInput({ maxBytes: MAX_SECRET_BYTES }))?.replace(/[\r\n]+$/, "");
    if (cli.interactive) return (await cli.prompts()).text(question, { hidden: true });
    throw new UsageError(
      `There is no terminal to ask on. Pipe the ${key ? "passphrase" : "password"} to --password-stdin.`,
    );
  }

  const privateKey = key ? readKey(key) : !piped && !password && cli.interactive ? await askKey(cli, url) : undefined;
  if (privateKey) {
    if (await accounts.keyNeedsPassphrase(privateKey))
      return { privateKey, passphrase: await secret("The key's passphrase") };
    return { privateKey, password: piped ? await secret("Password") : password };
  }
  if (!piped && (password || !new URL(url).username)) return { password };
  if (hint) note(hint);
  return { password: await secret("Password") };
}

async function askKey(cli: CliHost, url: string): Promise<string | undefined> {
  if (!/^(ssh|sftp):/.test(url)) return undefined;
  const prompts = await cli.prompts();
  const usesKey = await prompts.choice("Log in with", [
    { label: "A password", value: false },
    { label: "A private key", value: true },
  ]);
  const initial = ["~/.ssh/id_ed25519", "~/.ssh/id_rsa"].find((file) => fs.existsSync(expandHome(file)));
  return usesKey ? askUntilValid(() => prompts.text("The private key's file", { initial }), readKey) : undefined;
}

const expandHome = (file: string): string => file.replace(/^~(?=\/)/, () => os.homedir());

function readKey(file: string): string {
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(expandHome(file));
  } catch (error) {
    throw new Error(`Cannot read the key ${file} (${codeOf(error)}). Check the path.`);
  }
  if (bytes.length === 0 || bytes.length > MAX_SECRET_BYTES) throw new Error(`${file} is not a private key.`);
  return decodeText(bytes, file);
}
