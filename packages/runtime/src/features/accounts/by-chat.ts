import type { ServerIdentity } from "@lyra/remote-services";
import { joined, LyraError, say, spell, wordedQuestion } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { needed, type SettingsPart, secretAsker, widening } from "../../kernel/settings/by-chat.ts";
import { openAccounts } from "./accounts.ts";

const TRUST = say`Trust it`;

export function accountSettings(core: Kernel): SettingsPart {
  const accounts = openAccounts(core);
  return {
    shown: () => ({
      accounts: accounts.list().map(({ id, url }) => ({ name: id, url: url.replace(/(:\/\/[^/:@]*):[^/@]*@/, "$1@") })),
    }),
    actions: {
      add_account(call, context) {
        const id = accounts.checkId(needed(call, "name").trim());
        const [address = "", sending] = needed(call, "source")
          .trim()
          .split(/[\s,]+/);
        const { url, smtp, password, hint } = accounts.resolve({ url: address, smtp: sending });
        if (password && !/^<.*>$/.test(password))
          throw new LyraError(
            "bad_arguments",
            "Leave the password out of the URL. The user types it where you cannot see it.",
          );
        function requireFree(): void {
          if (accounts.find(id))
            throw new LyraError("exists", say`There is already an account ${id}. Pick another name.`);
        }
        requireFree();
        const askSecret = new URL(url).username ? secretAsker(context) : undefined;
        async function trust({ kind, address, fingerprint }: ServerIdentity): Promise<boolean> {
          const what = kind === "certificate" ? say`certificate` : say`host key`;
          const words = say`Lyra does not know the ${what} of ${address}. Is this your server's?\n${fingerprint}`;
          const question = wordedQuestion(words, { options: [TRUST, say`No`] });
          return (await context.ask?.(question, context.signal)) === spell(TRUST);
        }
        const open =
          /^(ftp|dav):/.test(url) && say`It is not encrypted: the network can read the password and the files.`;
        return widening({
          summary: say`Add the account ${id}`,
          details: joined(
            [url, smtp, askSecret && say`You type its password next, and it goes to that server only.`, open],
            "\n",
          ),
          async apply() {
            // A provider's hint is a whole phrase.
            const advice = hint && { phrase: hint, values: [] };
            const typed = await askSecret?.(joined([say`The password for ${decodeURIComponent(url)}`, advice], "\n"));
            requireFree();
            await accounts.add({ id, url, smtp, password: typed }, { trust, signal: context.signal });
            return `Logged in, and saved it as ${id}.`;
          },
        });
      },
    },
  };
}
