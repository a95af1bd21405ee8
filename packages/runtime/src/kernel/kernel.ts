import type { Model } from "@lyra/agent-core";
import { createGate, type Gate, type RuleStore } from "@lyra/approval-audit";
import type { Family } from "@lyra/tool-schemas";
import type { Runner } from "../features/device-model/runner.ts";
import { builtInFamilies } from "../features/index.ts";
import { type McpClients, openMcpClients } from "../features/mcp/clients.ts";
import type { Core } from "./core.ts";
import { instructions } from "./instructions.ts";
import { briefly, lazy } from "./lazy.ts";
import { openModel } from "./models/models.ts";
import { narrowed } from "./narrowed.ts";
import { type FileScopes, fileScopes } from "./scopes.ts";
import { type ApprovalQueue, openApprovals } from "./store/approvals.ts";
import { type History, openHistory } from "./store/history.ts";
import { openRules, type Rules } from "./store/rules.ts";

/** The runtime's pieces, made once and shared by families, sessions and the public object. */
export interface Parts {
  core: Core;
  scopes: FileScopes;
  history: History;
  rules: Rules & RuleStore;
  approvals: ApprovalQueue;
  mcp: McpClients;
  gate(): Gate;
  instructions(): string;
  /** The models of the conversations at work in this process, which their sub-agents use too. */
  running: Map<string, Model>;
  modelOf(conversation?: string): Promise<Model>;
  /** Runs the models that are on this device. */
  runner(): Promise<Runner>;
}

export function assemble(core: Core, only?: string[]): Parts {
  const parts: Parts = {
    core,
    scopes: fileScopes(core),
    history: openHistory(core),
    rules: openRules(core),
    approvals: openApprovals(core),
    mcp: openMcpClients(core),
    instructions: () => instructions(core),
    running: new Map(),
    modelOf: async (conversation = "") => parts.running.get(conversation) ?? openModel(parts),
    runner: lazy(async () => (await import("../features/device-model/runner.ts")).createRunner(core)),
    gate: lazy(() => {
      const families = builtInFamilies(parts);
      const all = (): Family[] => [...families, ...parts.mcp.families()];
      // Every tool's switch is read before each request, and one look at the file serves them all.
      const switches = briefly(core.settings.read);
      return createGate({
        families: only ? narrowed(all, only) : all,
        enabled({ name, family }) {
          const settings = switches();
          return settings.tools[name] ?? settings.families[family];
        },
        audit: core.audit,
        rules: parts.rules,
        secrets: core.secretValues,
      });
    }),
  };
  return parts;
}
