import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

export const listSshServers = {
  family: "ssh",
  name: "list_ssh_servers",
  returns: "{servers: [{id, url}]}",
  scriptable: true,
  description: "List the user's SSH servers and their ids.",
  input: z.strictObject({}),
  maxRisk: "safe",
  concurrent: true,
} satisfies ToolSchema;

export const sshExec = {
  family: "ssh",
  name: "ssh_exec",
  description:
    "Run a script on an SSH server, with no terminal. Give command or command_lines. Check exit_code: ok is not success.",
  input: z
    .strictObject({
      server_id: z.string().min(1),
      command: z.string().optional(),
      command_lines: z.array(z.string()).optional(),
      cwd: z.string().optional().describe("A folder on the server"),
      input_lines: z.array(z.string()).optional().describe("Standard input"),
      timeout_seconds: z.number().positive().optional().describe("Default 60, at most 600"),
    })
    .refine((args) => (args.command === undefined) !== (args.command_lines === undefined), {
      error: "Give exactly one of command and command_lines",
    }),
  maxRisk: "destructive",
} satisfies ToolSchema;
