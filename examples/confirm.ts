import { createInterface } from "node:readline/promises";
import type { ApprovalRequest } from "@lyra/approval-audit";

/** Shows a request in the terminal and waits for y or n. Its summary and preview are safe to print as they are. */
export async function confirm({ summary, preview }: ApprovalRequest): Promise<boolean> {
  const terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal.question(`${preview?.text ?? ""}\n${summary}? [y/N] `);
  terminal.close();
  return answer.trim().toLowerCase() === "y";
}
