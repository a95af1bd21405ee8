import type { Account, NewAccount, ServerIdentity, TrustOptions } from "@lyra/runtime";
import { atField, LyraError } from "@lyra/tool-schemas";
import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

type AccountRow = Account & { shown: Pick<Account, "url" | "smtp">; lacksSecret: boolean };

const name = z.string().trim().min(1);
const optional = z.string().optional();
/** What the owner has been shown and has accepted, each as an address, a space and a fingerprint. */
const trusted = z.array(z.string());
const account = { id: name, url: name, smtp: optional, password: optional, privateKey: optional, passphrase: optional };

const trusting = (accepted: string[], signal: AbortSignal): TrustOptions => ({
  signal,
  trust: ({ address, fingerprint }: ServerIdentity) => accepted.includes(`${address} ${fingerprint}`),
});

/** As a person writes it: `me@example.com`, not `me%40example.com`. Signs that would end the name stay escaped. */
const readable = (url: string): string =>
  url.replace(/(%[89a-f][\da-f])+|%(40|2b|20)/gi, (escaped) => new URLSearchParams(`=${escaped}`).get("") ?? escaped);

/** Runs a login, and says of a failure which field to look at. */
async function logIn<Result>({ privateKey }: NewAccount, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof LyraError) || error.code === "rejected") throw error;
    // That step leads to the very form that shows this.
    if (error.next?.topic === "enter-login") error.next = undefined;
    if (error.field === "password" && privateKey) error.field = "privateKey";
    throw atField("url", error);
  }
}

export function accountsApi({ lyra }: AppHost) {
  return {
    "accounts/list": procedure({}, async (): Promise<AccountRow[]> => {
      const accounts = await lyra.accounts();
      return accounts.list().map((each) => ({
        ...each,
        shown: { url: readable(each.url), smtp: each.smtp && readable(each.smtp) },
        lacksSecret: accounts.lacksSecret(each.id),
      }));
    }),
    "accounts/add": procedure({ ...account, trusted }, async ({ trusted, ...given }, signal) => {
      const accounts = await lyra.accounts();
      return logIn(given, () => accounts.add(given, { ...trusting(trusted, signal), beside: true }));
    }),
    "accounts/edit": procedure({ ...account, trusted }, async ({ trusted, ...given }, signal) => {
      const accounts = await lyra.accounts();
      return logIn(given, () => accounts.edit(given, trusting(trusted, signal)));
    }),
    "accounts/test": procedure({ id: name, trusted }, async ({ id, trusted }, signal) =>
      (await lyra.accounts()).test(id, trusting(trusted, signal)),
    ),
    "accounts/remove": procedure({ id: name }, async ({ id }) => (await lyra.accounts()).remove(id)),
  };
}
