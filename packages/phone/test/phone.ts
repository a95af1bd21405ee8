import fs from "node:fs";
import path from "node:path";
import { type CallOptions, createGate } from "@lyra/approval-audit";
import { runProgram } from "@lyra/platform/termux";
import type { AndroidShell } from "@lyra/tool-schemas";
import { createGlobalAccess, createWorkspaceAccess } from "@lyra/workspace-fs";
import { scratch } from "../../../test/scratch.ts";
import { createPhoneTools } from "../src/index.ts";
import { installStandIns } from "./stand-ins.ts";

/** A throw-away phone whose owner says yes to everything. `cards` has what they were asked. */
export function phone(state: object = {}) {
  const root = scratch({ "storage/Lyra/my notes.txt": "hello" });
  const at = (name: string) => path.join(root, name);
  const standIns = installStandIns(root, state);
  const { env } = standIns;
  const shell: AndroidShell = {
    unavailable: () => undefined,
    async run(script, limits) {
      const { ok, stdout, stderr } = await runProgram(["sh", "-c", script], { env, ...limits });
      return { exitCode: Number(!ok), stdout: Buffer.from(stdout), stderr };
    },
  };
  const workspace = createWorkspaceAccess({ workspace: at("storage/Lyra") });
  const global = createGlobalAccess({ root: at("storage") });
  const tools = () => createPhoneTools({ env, dataFolder: at("data"), workspace, global, shell });
  const cards: any[] = [];
  // A new gate for each call, as with separate processes.
  const call = (tool: string, args: object = {}, more?: CallOptions): Promise<any> =>
    createGate({ tools: tools(), approve: (request) => cards.push(request) > 0 }).call(tool, args, more);
  const read = (name: string) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), "utf8") : undefined);
  return { ...standIns, at, read, tools, call, cards };
}

export const PATIENTLY = { timeout: 30_000, interval: 20 };
