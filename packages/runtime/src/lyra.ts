import type { AuditLog, CallOptions, ToolStatus } from "@lyra/approval-audit";
import { type JobInfo, listJobs } from "@lyra/command-channels";
import type { FileAccess, ToolResult } from "@lyra/tool-schemas";
import { createWorkspaceAccess, type UndoJournal } from "@lyra/workspace-fs";
import type { Accounts } from "./features/accounts/accounts.ts";
import type { Backup } from "./features/backup/backup.ts";
import type { Guard } from "./features/commands/guard.ts";
import type { LocalModels } from "./features/device-model/set-up.ts";
import type { McpServers } from "./features/mcp/servers.ts";
import { mcpToken } from "./features/mcp/token.ts";
import { type Memories, openMemories } from "./features/memory/memories.ts";
import type { Skills } from "./features/skills/skills.ts";
import { type Blocklist, openBlocklist, openSearchEngines, type SearchEngines } from "./features/web/settings.ts";
import { commandOptions } from "./kernel/command-options.ts";
import { type LyraOptions, openCore } from "./kernel/core.ts";
import type { Finding } from "./kernel/finding.ts";
import { assemble } from "./kernel/kernel.ts";
import { type Models, openModels } from "./kernel/models/models.ts";
import type { Places } from "./kernel/places.ts";
import { type Attendant, policyFor } from "./kernel/policy.ts";
import { openSession, type Session, type SessionOptions } from "./kernel/session.ts";
import type { SettingsFile } from "./kernel/settings/settings.ts";
import type { Approvals } from "./kernel/store/approvals.ts";
import type { History } from "./kernel/store/history.ts";
import type { Rules } from "./kernel/store/rules.ts";
import { transcript } from "./kernel/store/transcript.ts";
import { allTools, openSwitches, type Switches } from "./kernel/switches.ts";
import type { AppTokens } from "./owner/app-tokens.ts";
import type { Owner } from "./owner/owner.ts";
import { type UndoChoice, undo } from "./owner/undo.ts";
import type { Service } from "./service/service.ts";

export type ToolCallOptions = Attendant &
  Pick<CallOptions, "signal" | "progress" | "state" | "conversation" | "onApproval">;

/** Lyra, assembled. A host parses input, shows events and asks the person; the rest is here. */
export interface Lyra {
  places(): Places;
  settings: SettingsFile;
  models: Models;
  localModels(): Promise<LocalModels>;
  /** Opens a conversation for the agent to work on. */
  session(options?: SessionOptions): Session;
  /** One call through the gate, with no model. Never throws. */
  call(tool: string, args: unknown, options?: ToolCallOptions): Promise<ToolResult>;
  /** Every tool with its schema and present state, for a host that offers them to another agent. */
  catalogue(): Promise<ToolStatus[]>;
  tools: Switches;
  /** The workspace, confined as it is for the file tools. */
  files(): FileAccess;
  /** The changes that can be taken back, newest first. */
  changes: UndoJournal["list"];
  /** Takes back the newest change, a turn or one call, after approval. */
  undo(choice: UndoChoice, options?: Attendant & Pick<CallOptions, "signal">): Promise<ToolResult>;
  history: History;
  /** A whole conversation as Markdown. */
  transcript(conversation: string): string;
  memories: Memories;
  skills(): Promise<Skills>;
  backup(): Promise<Backup>;
  rules: Rules;
  blocklist: Blocklist;
  searchEngines: SearchEngines;
  approvals: Approvals;
  service(): Promise<Service>;
  audit: Pick<AuditLog, "rows" | "verify">;
  accounts(): Promise<Accounts>;
  guard(): Promise<Guard>;
  owner(): Promise<Owner>;
  appTokens(): Promise<AppTokens>;
  mcpServers(): Promise<McpServers>;
  /** The bearer token of the MCP server over HTTP: `LYRA_MCP_TOKEN`, or else a stored one, made on first use. */
  mcpToken(options?: { renew?: boolean }): string;
  /** Background jobs, orphaned commands and those whose output was kept. The job tools read and stop them. */
  jobs(): JobInfo[];
  /** `root` tries root even while its tool is off, which can raise a prompt. */
  doctor(options?: { root?: boolean }): AsyncIterable<Finding>;
  /** Ends connections and closes the store. Background jobs go on. */
  close(): Promise<void>;
}

/** Opens Lyra on its data folder. It is instant and never throws: each part is read when it is first used. */
export function openLyra(options: LyraOptions = {}): Lyra {
  const core = openCore(options);
  const parts = assemble(core, options.only);
  const { scopes, history, rules, approvals, gate } = parts;
  const viaQueue = (call: ToolCallOptions = {}): CallOptions => {
    const { signal, progress, conversation, ask, onApproval, state = {}, source = "tool" } = call;
    return { signal, progress, conversation, ask, onApproval, state, ...policyFor(core, approvals, call, source) };
  };

  return {
    places: core.places,
    settings: core.settings,
    models: openModels(core),
    localModels: async () => (await import("./features/device-model/set-up.ts")).openLocalModels(parts),
    session: (session = {}) => openSession(parts, session),
    call: (tool, args, call) => gate().call(tool, args, viaQueue(call)),
    catalogue: () => allTools(gate()),
    tools: openSwitches(core, gate),
    files: () => createWorkspaceAccess(scopes.workspace()),
    changes: (range) => scopes.undo.list(range),
    undo: (choice, call) => undo(parts, choice, viaQueue(call)),
    history,
    transcript: (conversation) => transcript(history, conversation),
    memories: openMemories(core),
    skills: async () => (await import("./features/skills/skills.ts")).openSkills(core),
    backup: async () => (await import("./features/backup/backup.ts")).openBackup(parts, viaQueue),
    rules: { list: rules.list, revoke: rules.revoke },
    blocklist: openBlocklist(core),
    searchEngines: openSearchEngines(core),
    approvals: { list: approvals.list, get: approvals.get, answer: approvals.answer },
    audit: { rows: core.audit.rows, verify: core.audit.verify },
    accounts: async () => (await import("./features/accounts/accounts.ts")).openAccounts(core),
    owner: async () => (await import("./owner/owner.ts")).openOwner(parts),
    appTokens: async () => (await import("./owner/app-tokens.ts")).openAppTokens(core),
    guard: async () => (await import("./features/commands/guard.ts")).openGuard(core),
    mcpServers: async () => (await import("./features/mcp/servers.ts")).openMcpServers(parts),
    mcpToken: ({ renew } = {}) => mcpToken(core, renew),
    jobs: () => listJobs(commandOptions(parts)),
    service: async () => (await import("./service/service.ts")).openService(core),
    async *doctor({ root } = {}) {
      yield* (await import("./features/doctor/doctor.ts")).doctor(parts, root);
    },
    close: core.close,
  };
}
