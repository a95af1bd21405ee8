import { noModel } from "@lyra/runtime/internal";
import { runChat } from "../chat/chat.ts";
import { defineCommand, UsageError } from "../command.ts";
import { chosenSession } from "../conversation.ts";
import { conversationFlags } from "../flags.ts";

export const command = defineCommand({
  flags: conversationFlags,
  actions: [
    {
      usage: "",
      about: 'Talk to Lyra. Plain "lyra" does the same',
      async run(cli) {
        const hasModel = cli.lyra.models.current(cli.flags.model) !== undefined;
        if (!cli.interactive || !process.stdin.isTTY) {
          if (!hasModel) throw new Error(String(noModel()));
          throw new UsageError('The chat needs a terminal. For one task without one, use: lyra run "…"');
        }
        const session = chosenSession(cli);
        if (!hasModel) await (await import("../chat/model-set-up.ts")).setUpModel(cli);
        return runChat(cli, session, { resumed: !!(cli.flags.continue || cli.flags.resume) });
      },
    },
  ],
  notes: "On first use it sets up a model. In the chat, /help lists the commands and keys.",
});
