import { describeGrant } from "@lyra/runtime";
import { defineCommand } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import { nameOf } from "../origin.ts";
import { print, printList } from "../output.ts";

export const command = defineCommand({
  flags: jsonFlag,
  actions: [
    {
      usage: "[list]",
      about: "List what runs without asking",
      run: ({ lyra, flags }) =>
        printList(lyra.rules.list(), {
          json: flags.json,
          row: (rule) => [
            rule.id,
            `${describeGrant(rule)}, ${rule.conversation ? `in conversation ${nameOf(lyra, rule.conversation)}` : "always"}`,
          ],
          empty: "There are no standing rules, so Lyra asks before every change.",
        }),
    },
    {
      usage: "revoke ID...",
      about: "Make Lyra ask again",
      async run({ lyra }, ...ids) {
        for (const id of ids) {
          lyra.rules.revoke(id);
          print(`Revoked ${id}.`);
        }
      },
    },
  ],
  notes: 'A rule is made by answering a request with "this conversation" or "always".',
});
