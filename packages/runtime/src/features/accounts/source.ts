import type { AccountSecrets, AccountSource } from "@lyra/remote-services";
import type { Core } from "../../kernel/core.ts";

export const SECRET_FIELDS = ["password", "privateKey", "passphrase"] as const;

export const secretName = (id: string, field: keyof AccountSecrets): string => `account:${id}:${field}`;

/** The stored accounts, as the remote tools read them. */
export function accountSource({ settings, secrets }: Pick<Core, "settings" | "secrets">): AccountSource {
  return {
    list: () => Object.entries(settings.read().accounts).map(([id, account]) => ({ id, ...account })),
    secrets: (id) => Object.fromEntries(SECRET_FIELDS.map((field) => [field, secrets.get(secretName(id, field))])),
  };
}
