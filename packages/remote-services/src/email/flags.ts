import { joined, type Plan, say, worded } from "@lyra/tool-schemas";
import type { Mailbox } from "./mailbox.ts";
import { findMessage, type MessageLocation, nameMessage } from "./messages.ts";

export async function planFlags(
  { login, imap }: Mailbox,
  args: MessageLocation & { seen?: boolean; flagged?: boolean },
): Promise<Plan> {
  const { id } = login.account;
  const { seen, flagged } = args;
  const message = await imap((connection) => findMessage(connection, args));
  const changes = [
    { flag: "\\Seen", on: seen, word: seen ? say`read` : say`unread` },
    { flag: "\\Flagged", on: flagged, word: flagged ? say`flagged` : say`not flagged` },
  ].filter(({ on }) => on !== undefined);
  const words = joined(
    changes.map(({ word }) => word),
    " and ",
  );
  return worded({
    risk: "changes",
    summary: say`Mark ${nameMessage(message)} as ${words} (${id}, ${message.folder})`,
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
  });
}
