import type { SearchEngine } from "@lyra/runtime";
import { defineCommand, UsageError } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import { readInput } from "../input.ts";
import { print, printList } from "../output.ts";

const ENGINES: SearchEngine[] = ["searxng", "brave", "tavily"];

function engineNamed(name: string): SearchEngine {
  const engine = ENGINES.find((known) => known === name.toLowerCase());
  if (!engine) throw new UsageError(`"${name}" is not one of ${ENGINES.join(", ")}.`);
  return engine;
}

export const command = defineCommand({
  flags: jsonFlag,
  actions: [
    {
      usage: "[list]",
      about: "List the search engines that are set up",
      run: ({ lyra, flags }) =>
        printList(lyra.searchEngines.list(), {
          json: flags.json,
          row: ({ name, url }) => [name, url ?? "key stored"],
          empty: "None is set up, so searches go to DuckDuckGo, then Bing.",
        }),
    },
    {
      usage: "add NAME [URL]",
      about: "Use searxng at a URL, or brave or tavily with a key",
      async run(cli, name, url?: string) {
        const engine = engineNamed(name);
        if (engine === "searxng" && !url) throw new UsageError("searxng needs the URL of an instance.");
        if (engine !== "searxng" && url) throw new UsageError("A key is typed when asked, or piped in.");
        const askKey = async (): Promise<string | undefined> =>
          cli.interactive ? (await cli.prompts()).text("API key", { hidden: true }) : readInput({ maxBytes: 4096 });
        cli.lyra.searchEngines.set(engine, url ?? (await askKey()) ?? "");
        print(`Searches now try ${engine} before DuckDuckGo and Bing.`);
      },
    },
    {
      usage: "remove NAME",
      about: "Stop using one, and forget its key",
      async run({ lyra }, name) {
        lyra.searchEngines.set(engineNamed(name), undefined);
        print(`Removed ${name}.`);
      },
    },
  ],
  notes: `  lyra engines add searxng http://nas.local:8080
  lyra engines add brave < key.txt`,
});
