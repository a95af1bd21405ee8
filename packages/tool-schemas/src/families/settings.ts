import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

export const manageSettings = {
  name: "manage_settings",
  family: "settings",
  maxRisk: "destructive",
  description:
    "Show or change Lyra's own settings. Never ask for or pass a key or password: write <key> in its place, and the user types it where you cannot see it.",
  input: z.strictObject({
    action: z.enum([
      "show",
      "block_site",
      "unblock_site",
      "add_skill",
      "remove_skill",
      "add_mcp_server",
      "remove_mcp_server",
      "add_account",
      "use_model",
      "switch_tool",
    ]),
    name: z
      .string()
      .min(1)
      .max(2000)
      .optional()
      .describe("Of the site, skill, server, account, model profile, tool or family"),
    source: z
      .string()
      .min(1)
      .max(20_000)
      .optional()
      .describe(
        "A skill's folder or zip; a server's URL, command or mcpServers JSON; an account's email address or URL, such as ssh://user@host, and then any SMTP URL",
      ),
    enabled: z.boolean().optional().describe("For switch_tool"),
  }),
} satisfies ToolSchema;

export const freeUndoSpace = {
  name: "free_undo_space",
  family: "settings",
  maxRisk: "destructive",
  description:
    "Free the disk space that undo's copies of deleted and replaced files take. No earlier change can be undone afterwards. The user is always asked.",
  input: z.strictObject({}),
} satisfies ToolSchema;
