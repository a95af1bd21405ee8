import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const script = {
  command: z.string().optional(),
  command_lines: z.array(z.string()).optional(),
  workDir: z.string().optional(),
  timeout_seconds: z.number().positive().optional(),
  background: z.boolean().optional(),
};
const job_id = z.string();

export const runCommand = {
  family: "commands",
  name: "run_command",
  essential: true,
  short: { description: "Run a shell command, for what no other tool does.", arguments: ["command"] },
  description:
    "Run a shell script (command or command_lines) in the workspace, with no terminal or input. Chain steps with &&. Timeout 60, at most 600; use background for servers.",
  input: z.strictObject(script),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const prootCommand = {
  family: "commands",
  name: "proot_command",
  description: "As run_command, in a proot-distro Linux.",
  input: z.strictObject({ linux_id: z.string(), ...script }),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const listJobs = {
  family: "commands",
  name: "list_jobs",
  description: "List jobs, with status and exit code.",
  input: z.strictObject({}),
  maxRisk: "safe",
  concurrent: true,
} satisfies ToolSchema;

export const readJobOutput = {
  family: "commands",
  name: "read_job_output",
  description: "Read a job's output; by default its last lines.",
  input: z.strictObject({ job_id, start_line: z.int().min(1).optional(), line_count: z.int().min(1).optional() }),
  maxRisk: "safe",
  concurrent: true,
} satisfies ToolSchema;

export const stopJob = {
  family: "commands",
  name: "stop_job",
  description: "End a job's processes.",
  input: z.strictObject({ job_id }),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const executeShellCommand = {
  family: "system",
  name: "execute_shell_command",
  description:
    "Run a script (command or command_lines) as Android's shell user through Shizuku: pm, am, settings, dumpsys. It starts in / and cannot see Termux's files.",
  input: z.strictObject(script),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const executeRootCommand = {
  family: "root",
  name: "execute_root_command",
  description:
    "Run a script (command or command_lines) as root, starting in /. Only for work that needs root, never to make a failed command pass.",
  input: z.strictObject(script),
  maxRisk: "destructive",
  offByDefault: true,
} satisfies ToolSchema;
