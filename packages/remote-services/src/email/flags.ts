import type { Plan } from "@lyra/tool-schemas";
import type { Mailbox } from "./mailbox.ts";
import { findMessage, type MessagePlace, nameMessage } from "./messages.ts";

export async function planFlags(
  { login, imap }: Mailbox,
  args: MessagePlace & { seen?: boolean; flagged?: boolean },
): Promise<Plan> {
  const { id } = login.account;
  const { seen, flagged } = args;
  const message = await imap((connection) => findMessage(connection, args));
  const changes = [
    { flag: "\\Seen", on: seen, word: seen ? "read" : "unread" },
    { flag: "\\Flagged", on: flagged, word: flagged ? "flagged" : "not flagged" },
  ].filter(({ on }) => on !== undefined);
  const words = changes.map(({ word }) => word).join(" and ");
  return {
    risk: "changes",
    summary: `Mark ${nameMessage(message)} as ${words} (${id}, ${message.folder})`,
    effects: [{ action: "flag email", resource: id, scope: id }],
    readsPrivate: true,
    run: () =>
      imap(async (connection) => {
        const { client, sure } = connection;
        const { uid, folder } = await findMessage(connection, message, { writable: true });
        for (const { flag, on } of changes) {
          sure(await client[on ? "messageFlagsAdd" : "messageFlagsRemove"](String(uid), [flag], { uid: true }));
        }
        return { content: `Marked message ${uid} in ${folder} as ${words}.` };
      }),
  };
}
