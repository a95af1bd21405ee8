// Turns the grants that were typed into the forms that plans name, so that matching is plain comparison.
import path from "node:path";
import type { Allow } from "@lyra/local-services";
import { clip } from "@lyra/platform";
import { addressesIn, findLogin } from "@lyra/remote-services/internal";
import { atField, type FileAccess, LyraError, riskAtMost, say } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { contentOf, look } from "../../owner/act.ts";
import { accountSource } from "../accounts/index.ts";
import { failsWith, inTaskScopes, withWorkspace } from "./folders.ts";
import { foldAddress } from "./grants.ts";

/** A folder need not exist yet, since the first run may make it. */
async function realFolder(files: FileAccess, typed: string): Promise<string> {
  try {
    return (await files.folder(typed)).real;
  } catch (error) {
    const [parent, name] = [path.dirname(typed), path.basename(typed)];
    if (!failsWith("not_found", error) || parent === typed || name === "..") throw error;
    return path.join(await realFolder(files, parent), name);
  }
}

const folder = (kernel: Kernel, typed: string): Promise<string> =>
  inTaskScopes(kernel, typed, (access) => realFolder(access, typed));

/** A tool that never asks needs no grant, and is left out. */
async function tool(kernel: Kernel, name: string): Promise<string[]> {
  const risk = (await kernel.gate().find(name))?.tool.maxRisk;
  if (!risk) throw new LyraError("bad_arguments", say`allow.tools: there is no tool "${clip(name, 80)}".`);
  if (riskAtMost(risk, "sensitive")) return risk === "safe" ? [] : [name];
  throw new LyraError(
    "bad_arguments",
    say`allow.tools takes only tools that just read, and ${name} can change things. Use allow.write, mail, email_to or upload. Anything else is asked each time.`,
  );
}

async function addresses(_kernel: Kernel, typed: string): Promise<string[]> {
  if (typed.includes("*")) throw new LyraError("bad_arguments", say`email_to takes whole addresses, and no patterns.`);
  return (await addressesIn("email_to", typed)).map(foldAddress);
}

async function mailAccount(kernel: Kernel, typed: string): Promise<string> {
  return findLogin(accountSource(kernel), "email", typed).account.id;
}

/** A relative path starts where a login does, which only the server knows. */
async function remoteFolder(kernel: Kernel, typed: string): Promise<string> {
  const [, id, given] = /^([^:/]+):(.*)$/s.exec(typed) ?? [];
  if (!id || given === undefined || given.split(/[/\\]/).includes(".."))
    throw new LyraError("bad_arguments", say`upload takes ACCOUNT:path, such as nas:photos, with no ".." in it.`);
  const accounts = accountSource(kernel);
  const isWebdav = accounts.list().some((one) => one.id.toLowerCase() === id.toLowerCase() && /^dav/.test(one.url));
  const server_id = findLogin(accounts, isWebdav ? "webdav" : "transfer", id).account.id;
  const start = given.startsWith("/")
    ? { path: "/" }
    : await contentOf<{ path: string }>(look(kernel, isWebdav ? "webdav_list" : "file_transfer_list", { server_id }));
  return `${server_id}:${path.posix.resolve(start.path, given.replace(/^~(?=\/|$)/, "."))}`;
}

const RESOLVERS: Record<keyof Allow, (kernel: Kernel, typed: string) => Promise<string | string[]>> = {
  read: folder,
  write: folder,
  tools: tool,
  email_to: addresses,
  mail: mailAccount,
  upload: remoteFolder,
};

/**
 * `allow` as it is stored, for a task that works in `workspace`. A grant that is `held` already stays as it is: its
 * folder may have become a link since, and must not pass the grant on.
 */
export function resolveAllow(kernel: Kernel, allow: Allow, workspace: string, held: Allow = {}): Promise<Allow> {
  return withWorkspace(kernel, workspace, async (there) => {
    const resolved: Allow = {};
    for (const kind of Object.keys(RESOLVERS) as (keyof Allow)[]) {
      const resolve = async (typed: string) => (held[kind]?.includes(typed) ? typed : RESOLVERS[kind](there, typed));
      const all = Promise.all((allow[kind] ?? []).map(resolve));
      resolved[kind] = (await all.catch((error: unknown) => Promise.reject(atField(kind, error)))).flat();
    }
    return resolved;
  });
}
