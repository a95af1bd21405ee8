import type { AccountSecrets, AccountSource } from "@lyra/remote-services";
import { pruneDownloads } from "@lyra/remote-services/internal";
import type { Core } from "../../kernel/core.ts";

export const SECRET_FIELDS = ["password", "privateKey", "passphrase"] as const;

export const secretName = (id: string, field: keyof AccountSecrets): string => `account:${id}:${field}`;

/** Where `copy_folder` keeps what it has fetched, in the data folder. */
export const TRANSFERS = "transfers";

export const pruneTransfers = (core: Core): void => pruneDownloads(core.dataPath(TRANSFERS), accountSource(core));

/** The stored accounts, as the remote tools read them. */
export function accountSource({ settings, secrets }: Pick<Core, "settings" | "secrets">): AccountSource {
  return {
    list: () => Object.entries(settings.read().accounts).map(([id, account]) => ({ id, ...account })),
    secrets: (id) => Object.fromEntries(SECRET_FIELDS.map((field) => [field, secrets.get(secretName(id, field))])),
  };
}
