import { createMask } from "@lyra/approval-audit/internal";
import { clip, messageOf, shellQuote } from "@lyra/platform";
import type { McpServer } from "@lyra/remote-services/mcp";
import { joined, LyraError, say, type Words } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { needed, removal, type SettingsPart, secretAsker, widening } from "../../kernel/settings/by-chat.ts";
import { openMcpServers, PLACEHOLDER } from "./servers.ts";

const valuesOf = (server: McpServer): Record<string, string> => ("url" in server ? server.headers : server.env) ?? {};

function describe(server: McpServer): Words {
  const where = "url" in server ? server.url : [server.command, ...(server.args ?? [])].map(shellQuote).join(" ");
  const folder = "cwd" in server && server.cwd ? [say`in ${server.cwd}`] : [];
  return joined(
    [where, ...folder, ...Object.entries(valuesOf(server)).map(([name, value]) => `${name}: ${value}`)],
    "\n",
  );
}

/** The server with what `give` answers in place of each placeholder in its variables, headers or URL. */
async function filled(server: McpServer, give: (slot: string) => Promise<string>): Promise<McpServer> {
  async function fill([slot, value]: [string, string]): Promise<[string, string]> {
    const typed = PLACEHOLDER.test(value) ? (await give(slot)).trim() : "";
    // A placeholder is matched with the separator before it.
    return [slot, value.replace(PLACEHOLDER, (found) => (/^[\s=:/]/.exec(found)?.[0] ?? "") + typed)];
  }
  const values = Object.fromEntries(await Array.fromAsync(Object.entries(valuesOf(server)), fill));
  return "url" in server
    ? { ...server, url: (await fill(["The key in the URL", server.url]))[1], headers: values }
    : { ...server, env: values };
}

export function mcpSettings(kernel: Kernel): SettingsPart {
  const servers = openMcpServers(kernel);
  return {
    shown: () => ({ mcp_servers: servers.list().map(({ name, tools }) => ({ name, tools: tools?.length })) }),
    actions: {
      async add_mcp_server(call, context) {
        const [server, another] = servers.parse(needed(call, "source"), call.name);
        if (!server || another) throw new LyraError("bad_arguments", "Add one server at a time.");
        const slots: string[] = [];
        const { name } = servers.check(await filled(server, async (slot) => String(slots.push(slot))));
        function requireFree(): void {
          if (servers.find(name))
            throw new LyraError(
              "exists",
              `There is already an MCP server ${name}. Pick another name, or remove it first.`,
            );
        }
        requireFree();
        const askSecret = slots.length > 0 ? secretAsker(context) : undefined;
        const rights =
          "url" in server
            ? say`Its tools get what Lyra sends them.`
            : say`This program starts now, with all your rights.`;
        return widening({
          summary: say`Add the MCP server ${name}`,
          details: say`${describe(server)}\n\n${rights}${askSecret ? say`\nYou type next: ${slots.join(", ")}` : ""}`,
          async apply() {
            const whole = askSecret
              ? await filled(server, (slot) => askSecret(say`${slot} for the MCP server ${name}`))
              : server;
            requireFree();
            await servers.add(whole);
            return servers.test(name, context).then(
              ({ tools = [] }) => `Added ${name}, with ${tools.length} tools. Load them with load_tools.`,
              // The gate learnt the secrets to mask before these were typed.
              (error: unknown) =>
                `Saved ${name}, but it could not be reached. ${createMask(kernel.secretValues())(messageOf(error))}`,
            );
          },
        });
      },
      remove_mcp_server(call) {
        const typed = needed(call, "name");
        const server = servers.find(typed);
        if (!server)
          throw new LyraError("not_found", `There is no MCP server "${clip(typed, 80)}". The show action lists them.`);
        return removal({
          summary: say`Remove the MCP server ${server.name}`,
          details: say`${describe(server)}\n\nIts keys and standing rules are forgotten. Undo does not bring it back.`,
          apply: () => servers.remove(server.name).then(() => `Removed ${server.name}.`),
        });
      },
    },
  };
}
