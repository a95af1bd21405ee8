import { defineCommand } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import { print, printList } from "../output.ts";

export const command = defineCommand({
  flags: jsonFlag,
  actions: [
    {
      usage: "[list]",
      about: "List the sites that the browser stays signed in to",
      run: async ({ lyra, flags }) =>
        printList(
          (await lyra.signIns()).list().map((site) => ({ site })),
          { json: flags.json, row: ({ site }) => [site], empty: "The browser stays signed in to no site." },
        ),
    },
    {
      usage: "forget SITE...",
      about: "Delete its cookies from this device",
      async run({ lyra }, ...sites) {
        const signIns = await lyra.signIns();
        for (const site of sites) print(`Forgot the sign-in to ${signIns.forget(site)}.`);
      },
    },
  ],
  notes: "To sign in, ask Lyra to in a chat. You type the password, and choose whether to stay signed in.",
});
