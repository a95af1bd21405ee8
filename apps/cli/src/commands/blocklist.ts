import { defineCommand } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import { print, printList } from "../output.ts";

const inWords = (entry: string): string => (entry.startsWith("*.") ? `the subdomains of ${entry.slice(2)}` : entry);

export const command = defineCommand({
  flags: jsonFlag,
  actions: [
    {
      usage: "[list]",
      about: "List the blocked hosts",
      run: ({ lyra, flags }) =>
        printList(
          lyra.blocklist.list().map((host) => ({ host })),
          { json: flags.json, row: ({ host }) => [host], empty: "No host is blocked." },
        ),
    },
    {
      usage: "add HOST...",
      about: "Keep searches, pages and downloads away from it",
      async run({ lyra }, ...hosts) {
        for (const entry of lyra.blocklist.add(hosts)) print(`Blocked ${inWords(entry)}.`);
      },
    },
    {
      usage: "remove HOST...",
      about: "Allow it again",
      async run({ lyra }, ...hosts) {
        for (const entry of lyra.blocklist.remove(hosts)) print(`Unblocked ${inWords(entry)}.`);
      },
    },
  ],
  notes: `x.com is that host with its subdomains, and *.x.com the subdomains alone. A whole URL stands for its host.

  lyra blocklist add x.com`,
});
