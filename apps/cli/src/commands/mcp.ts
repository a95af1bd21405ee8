import { messageOf, plural, shellQuote } from "@lyra/platform";
import type { McpServerRow } from "@lyra/runtime";
import { finishSignIn } from "../browser-sign-in.ts";
import { defineCommand, EXIT, Interrupted, type Invocation, UsageError } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import type { CliHost } from "../host.ts";
import { loginFlags, presetClient } from "../mcp/preset-client.ts";
import { addFlags, serversToAdd } from "../mcp/servers-to-add.ts";
import { note, print, printList } from "../output.ts";

const NONE = "There are no MCP servers. See: lyra mcp --help";
// With nobody there to press Ctrl-C. A server that needs longer is reached on first use.
const UNATTENDED_WAIT_MS = 15_000;

const where = (server: McpServerRow): string =>
  "url" in server ? server.url : [server.command, ...(server.args ?? [])].map(shellQuote).join(" ");
const toolCount = ({ tools }: McpServerRow): string => (tools ? plural(tools.length, "tool") : "not reached yet");

export const command = defineCommand({
  flags: {
    ...addFlags,
    ...loginFlags,
    yes: { about: "With add: replace a server of that name without asking" },
    ...jsonFlag,
  },
  actions: [
    {
      usage: "[list]",
      about: "List the servers that Lyra can use",
      run: async ({ lyra, flags }) =>
        printList((await lyra.mcpServers()).list(), {
          json: flags.json,
          row: (server) => [
            server.name,
            toolCount(server) + (server.trustReadOnly ? ", reads unasked" : ""),
            where(server),
          ],
          empty: NONE,
        }),
    },
    {
      usage: "add [NAME] [SERVER...]",
      about: "Add a command, a URL, or mcpServers JSON",
      run: (cli, ...words) => add(cli, words),
    },
    { usage: "test [NAME]", about: "Reach one, or all, and learn their tools", run: test },
    { usage: "login NAME", about: "Sign in to a hosted server in the browser", run: (cli, name) => signIn(cli, name) },
    {
      usage: "remove NAME",
      about: "Forget one, its keys and its rules",
      async run({ lyra }, name) {
        await (await lyra.mcpServers()).remove(name);
        print(`Removed ${name}.`);
      },
    },
    {
      usage: "serve",
      about: "Offer Lyra's tools to other agents",
      // A well-formed line goes straight to the server.
      run: () => Promise.reject(new UsageError('Its flags go after "serve". See: lyra mcp serve --help')),
    },
  ],
  dashHint: 'If it belongs to the server\'s command, put "--" before that command.',
  notes: `The JSON that a README gives can be an argument, a file or standard input.

  lyra mcp add notes -- npx -y @modelcontextprotocol/server-memory
  lyra mcp add docs https://example.com/mcp --header "Authorization: Bearer KEY"
  lyra mcp add servers.json`,
});

async function add(cli: Invocation<typeof addFlags>, words: string[]): Promise<void> {
  const servers = await cli.lyra.mcpServers();
  const given = (await serversToAdd(servers, words, cli.flags)).map(servers.check);
  for (const old of given.flatMap(({ name }) => servers.find(name) ?? [])) {
    if (!(await cli.confirm(`${old.name} is ${where(old)} now. Replace it?`))) throw new Interrupted();
  }
  const added: McpServerRow[] = [];
  for (const server of given) {
    // Two names in one file can come out as the same.
    const beside = added.some(({ name }) => name === servers.find(server.name)?.name);
    added.push(await servers.add(server, { beside }));
  }
  for (const server of added) print(`Saved ${server.name}: ${where(server)}`);
  await reach(cli, added, cli.interactive || cli.flags.timeout ? undefined : AbortSignal.timeout(UNATTENDED_WAIT_MS));
}

async function signIn(cli: Invocation<typeof loginFlags>, name: string): Promise<number> {
  const servers = await cli.lyra.mcpServers();
  await finishSignIn(cli, await servers.signIn(name, { signal: cli.stopSignal(), client: presetClient(cli.flags) }));
  return test(cli, name);
}

async function test(cli: CliHost, name?: string): Promise<number> {
  const chosen = name ? [{ name }] : (await cli.lyra.mcpServers()).list();
  if (chosen.length === 0) note(NONE);
  return (await reach(cli, chosen)) ? EXIT.done : EXIT.failed;
}

/** Says of each server how many tools it has, or why it could not be reached. Gives whether all could. */
async function reach(cli: CliHost, chosen: { name: string }[], deadline?: AbortSignal): Promise<boolean> {
  const servers = await cli.lyra.mcpServers();
  const signal = AbortSignal.any([cli.stopSignal(), ...(deadline ? [deadline] : [])]);
  const outcomes = chosen.map(async ({ name }) => {
    try {
      const server = await servers.test(name, { signal });
      print(`${server.name} has ${toolCount(server)}.`);
      return true;
    } catch (error) {
      if (cli.stopSignal().aborted) throw new Interrupted();
      note(
        deadline?.aborted ? `${name} has not answered yet. To wait longer: lyra mcp test ${name}` : messageOf(error),
      );
      return false;
    }
  });
  return (await Promise.all(outcomes)).every(Boolean);
}
