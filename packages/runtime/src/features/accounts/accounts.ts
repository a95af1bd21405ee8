import type { Grant } from "@lyra/approval-audit";
import { clip } from "@lyra/platform";
import {
  type Account,
  type AccountSecrets,
  checkAccount,
  type Login,
  parseAccountUrl,
  type RemoteFiles,
  type ServerIdentity,
  UntrustedServerError,
} from "@lyra/remote-services";
import { emailPreset, unsupportedAddress } from "@lyra/remote-services/email";
import { findLogin } from "@lyra/remote-services/internal";
import { keyNeedsPassphrase } from "@lyra/remote-services/ssh";
import { createWebdavFiles } from "@lyra/remote-services/webdav";
import { atField, LyraError, say, type Text } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import { freeName } from "../../kernel/free-name.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { openRules } from "../../kernel/store/rules.ts";
import { accountSource, pruneTransfers, SECRET_FIELDS, secretName } from "./source.ts";

/** Where an account is, as a person gives it. */
export interface AccountAddress {
  /** A URL, or the email address of a known provider. */
  url: string;
  /** Replaces the URL's user name, and needs no escaping. */
  user?: string;
  smtp?: string;
}

export type NewAccount = { id: string } & AccountAddress & AccountSecrets;

export interface TrustOptions {
  /** Asked for each unknown or changed host key or certificate. A no fails with `rejected`, whose `content` is it. */
  trust?(identity: ServerIdentity): boolean | Promise<boolean>;
  signal?: AbortSignal;
}

/** The remote accounts. Secrets go in and never come out. */
export interface Accounts {
  list(): Account[];
  /** By its id, in any letter case. */
  find(id: string): Account | undefined;
  /** What `add` would connect to, so that a host can ask for what is missing. `hint` is about the password. */
  resolve(address: AccountAddress): { url: string; smtp?: string; password?: string; hint?: string };
  /** Whether an email address alone is enough. */
  knowsProvider(address: string): boolean;
  /** Gives the id back, or throws if it cannot be one. */
  checkId(id: string): string;
  keyNeedsPassphrase(privateKey: string): Promise<boolean>;
  /** The id itself if it is free or is that URL's already, and else a second name such as `nas-2`. */
  freeId(id: string, url: string): string;
  /** It has a user name, but no password or key is stored, as after restoring a backup without them. */
  lacksSecret(id: string): boolean;
  /**
   * Logs in first, and stores nothing unless that works. Replaces an account with the same id, unless `beside` is set:
   * then another account keeps its id, and the same one keeps the secrets that are not given. The same mailbox
   * keeps its sending server, unless another is given or the account was imported and never tested.
   */
  add(account: NewAccount, options?: TrustOptions & { beside?: boolean }): Promise<Account>;
  /** As `add`, for one that exists. Secrets that are not given are kept, unless the server is another. */
  edit(account: NewAccount, options?: TrustOptions): Promise<Account>;
  /** Logs in, and keeps whatever was trusted on the way. */
  test(id: string, options?: TrustOptions): Promise<Account>;
  /** Also forgets its secrets, the standing rules for it, and what unfinished copies have fetched from it. */
  remove(id: string): void;
}

const ID = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}_.@-]{0,63}$/u;

const wrong = (field: string, problem: Text): LyraError => new LyraError("bad_arguments", problem, { field });

function smtpUrl(typed: string): string {
  try {
    return parseAccountUrl(typed).url;
  } catch (error) {
    throw atField("smtp", error);
  }
}

function resolve({ url, user, smtp }: AccountAddress): ReturnType<Accounts["resolve"]> {
  const preset = url.includes("://") ? undefined : emailPreset(url.trim());
  if (!preset && !url.includes("://")) {
    throw (
      unsupportedAddress(url) ??
      wrong(
        "url",
        say`That is neither a URL nor the address of a known mail provider. Write it as ssh://user@host, davs://user@host/path, or imaps://you@example.com@imap.example.com with an SMTP URL.`,
      )
    );
  }
  const main = parseAccountUrl(preset?.url ?? url, user);
  const { hostname, username } = new URL(main.url);
  const unsupported = unsupportedAddress(username.replace("%40", "@"), hostname);
  if (unsupported) throw unsupported;
  const typedSmtp = smtp ?? preset?.smtp;
  const sending = typedSmtp === undefined ? undefined : smtpUrl(typedSmtp);
  if (sending && !(main.url.startsWith("imap") && sending.startsWith("smtp"))) {
    throw wrong(
      "smtp",
      say`An SMTP URL starts with smtps:// or smtp://, and goes with an imaps:// or imap:// account.`,
    );
  }
  return { ...main, smtp: sending, hint: preset?.hint };
}

function checkId(id: string): string {
  if (ID.test(id)) return id;
  throw wrong("id", say`"${clip(id, 80)}" cannot be an id. Use one word of letters, digits and . _ - @`);
}

function loginOf({ id, password, privateKey, passphrase, ...address }: NewAccount): Login {
  const { url, smtp, password: inUrl } = resolve(address);
  const overSsh = /^(ssh|sftp):/.test(url);
  if (privateKey && !overSsh) throw wrong("privateKey", say`A private key works only with ssh:// and sftp://.`);
  const { protocol, username } = new URL(url);
  if (!username && (overSsh || protocol.startsWith("imap")))
    throw wrong("url", say`This account needs a user name. Put it in the URL: ${protocol}//user@host`);
  return { account: { id: checkId(id), url, smtp }, secrets: { password: password || inUrl, privateKey, passphrase } };
}

const serversOf = ({ url, smtp }: Account): string[] =>
  [url, ...(smtp ? [smtp] : [])]
    .map((each) => new URL(each))
    .map(({ protocol, host, search }) => protocol + host + search);

/** Logs in, asking about each server that is not trusted yet, and gives the account with their pins. */
async function verify({ account, secrets }: Login, { trust, signal }: TrustOptions = {}): Promise<Account> {
  const asked = new Set<string>();
  let { pins } = account;
  for (;;) {
    try {
      await checkAccount({ account: { ...account, pins }, secrets }, { signal });
      return { ...account, pins, unverified: undefined };
    } catch (error) {
      // A server that shows another identity each time is not asked about twice.
      if (!(error instanceof UntrustedServerError) || asked.has(error.identity.address)) throw error;
      const { kind, address, fingerprint } = error.identity;
      if (!(await trust?.(error.identity))) {
        const message = say`The ${kind === "certificate" ? say`certificate` : say`host key`} of ${address} was not trusted, so nothing was sent to it or stored.`;
        throw new LyraError("rejected", message, { content: error.identity });
      }
      asked.add(address);
      pins = { ...pins, [address]: fingerprint };
    }
  }
}

export function openAccounts(core: Kernel): Accounts {
  const source = accountSource(core);
  const find: Accounts["find"] = (id) => source.list().find((known) => known.id.toLowerCase() === id.toLowerCase());
  const save = ({ id, ...account }: Account): void => core.settings.set(["accounts", id], account);
  const saveSecrets = (id: string, secrets: AccountSecrets): void =>
    core.secrets.set(Object.fromEntries(SECRET_FIELDS.map((key) => [secretName(id, key), secrets[key] || undefined])));

  /** What was allowed on one server must not pass to another that takes its id. */
  function revokeRules(id: string): void {
    const rules = openRules(core);
    const isFor = ({ action, scope }: Grant): boolean =>
      (action.startsWith("run") && scope.startsWith(`ssh:${id} `)) ||
      (["upload", "download"].includes(action) && scope.startsWith(`${id}:`)) ||
      (action.endsWith(" email") && scope === id);
    for (const rule of rules.list().filter(isFor)) rules.revoke(rule.id);
    if (find(id)) for (const feature of core.features) feature.accountRemoved?.(core, id);
  }

  function existing(id: string): Account {
    const account = find(id);
    if (account) return account;
    throw new LyraError("not_found", say`There is no account "${clip(id, 80)}".`, { next: { topic: "list-accounts" } });
  }

  const freeId: Accounts["freeId"] = (id, url) => freeName(id, (name) => (find(name)?.url ?? url) === url);

  async function put(given: NewAccount, options: TrustOptions | undefined, keepSecrets: boolean): Promise<Account> {
    core.requireOwner("add accounts");
    const old = find(given.id);
    const { account, secrets: typed } = loginOf({ ...given, id: old?.id ?? given.id });
    // A secret goes only to the servers that it was stored for.
    const stays = keepSecrets && old && serversOf(account).every((server) => serversOf(old).includes(server));
    const secrets: AccountSecrets = stays ? { ...source.secrets(old.id) } : {};
    for (const field of SECRET_FIELDS) secrets[field] = typed[field] || secrets[field];
    // The old pins stay, so that entering a new password cannot hide a changed key.
    const verified = await verify({ account: { ...account, pins: old?.pins }, secrets }, options);
    if (options?.signal?.aborted) throw new LyraError("cancelled", say`The login was cancelled, and nothing is saved.`);
    if (old?.url !== account.url) revokeRules(account.id);
    saveSecrets(account.id, secrets);
    save(verified);
    return verified;
  }

  return {
    list: source.list,
    find,
    resolve,
    knowsProvider: (address) => !!(emailPreset(address) ?? unsupportedAddress(address)),
    checkId,
    keyNeedsPassphrase,
    freeId,
    lacksSecret(id) {
      const account = existing(id);
      return new URL(account.url).username !== "" && !Object.values(source.secrets(account.id)).some(Boolean);
    },
    async add(given, { beside = false, ...options } = {}) {
      const { url } = resolve(given);
      const id = beside ? freeId(checkId(given.id), url) : given.id;
      const old = find(id);
      // The password goes there too, so it must be a server that the owner chose.
      const kept = old?.url === url && !old.unverified ? old.smtp : undefined;
      return put({ ...given, id, smtp: given.smtp ?? kept }, options, beside);
    },
    edit: async (given, options) => put({ ...given, id: existing(given.id).id }, options, true),
    async test(id, options) {
      core.requireOwner("test or trust accounts");
      const account = existing(id);
      const verified = await verify({ account, secrets: source.secrets(account.id) }, options);
      if (account.unverified || verified.pins !== account.pins) save(verified);
      return verified;
    },
    remove(id) {
      const account = existing(id);
      revokeRules(account.id);
      core.settings.set(["accounts", account.id], undefined);
      saveSecrets(account.id, {});
      pruneTransfers(core);
    },
  };
}

/** A WebDAV account's files, for a tool that plans its own transfers. Throws as the WebDAV tools do. */
export function webdavFiles(core: Core, id: string): RemoteFiles {
  return createWebdavFiles(findLogin(accountSource(core), "webdav", id));
}
