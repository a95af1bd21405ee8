import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

export const manageMiniServer = {
  name: "manage_mini_server",
  family: "server",
  description:
    "Serve a workspace folder over HTTP, also after Lyra exits. Any host but loopback needs a password. reset stops it and restores the defaults.",
  maxRisk: "changes",
  secretArguments: ["password"],
  input: z.strictObject({
    action: z.enum(["status", "update", "start", "stop", "restart", "reset"]),
    root: z.string().optional().describe("A folder of the workspace"),
    host: z.string().trim().min(1).optional().describe("127.0.0.1 by default; 0.0.0.0 for the network"),
    port: z.int().min(1).max(65_535).optional(),
    protocol: z.enum(["http", "https"]).optional(),
    username: z
      .string()
      .regex(/^[^:]*$/, "cannot hold a colon")
      .optional(),
    password: z.string().optional().describe("Empty removes it"),
    spa_fallback: z.boolean().optional(),
    directory_listing: z.boolean().optional(),
  }),
} satisfies ToolSchema;

export const readMiniServerLogs = {
  name: "read_mini_server_logs",
  family: "server",
  description: "The mini server's newest requests and errors.",
  maxRisk: "safe",
  concurrent: true,
  input: z.strictObject({
    limit: z.int().min(1).optional(),
    level: z.enum(["info", "warn", "error"]).optional().describe("The lowest level to show"),
  }),
} satisfies ToolSchema;
