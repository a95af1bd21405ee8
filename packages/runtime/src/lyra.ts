import type { AuditLog, CallOptions, ToolStatus } from "@lyra/approval-audit";
import { type JobInfo, listJobs } from "@lyra/command-channels";
import type { FileAccess, FileChange, ToolResult } from "@lyra/tool-schemas";
import type { RedoSelection, UndoJournal } from "@lyra/workspace-fs";
import type { Accounts } from "./features/accounts/accounts.ts";
import type { AuditCall, AuditFilter } from "./features/audit/search.ts";
import type { Backup } from "./features/backup/backup.ts";
import type { SignIns } from "./features/browser/sign-ins.ts";
import type { Guard } from "./features/commands/guard.ts";
import { type OwnJob, ownJob } from "./features/commands/jobs.ts";
import { commandOptions } from "./features/commands/options.ts";
import type { LocalModels } from "./features/device-model/set-up.ts";
import type { DoctorFinding, DoctorOptions } from "./features/doctor/doctor.ts";
import { FEATURES } from "./features/index.ts";
import type { McpServers } from "./features/mcp/servers.ts";
import { mcpToken } from "./features/mcp/token.ts";
import { type Memories, openMemories } from "./features/memory/memories.ts";
import { ownSchedules, type Schedules } from "./features/schedules/schedules.ts";
import { openScripts, type Scripts } from "./features/scripts/index.ts";
import { type OwnMiniServer, ownMiniServer } from "./features/server/mini-server.ts";
import type { Skills } from "./features/skills/skills.ts";
import type { UsageQuery, UsageReport } from "./features/usage/report.ts";
import { type Blocklist, openBlocklist, openSearchEngines, type SearchEngines } from "./features/web/settings.ts";
import type { Feature } from "./kernel/feature.ts";
import { openKernel } from "./kernel/kernel.ts";
import { type Models, openModels } from "./kernel/models/models.ts";
import { noteProfile, rememberProfile } from "./kernel/models/run-model.ts";
import type { Environment, Places } from "./kernel/places.ts";
import { type Attendant, callOptions, type ToolCallOptions } from "./kernel/policy.ts";
import { openSession, type Session, type SessionOptions } from "./kernel/session.ts";
import type { SettingsFile } from "./kernel/settings/settings.ts";
import type { Approvals } from "./kernel/store/approvals.ts";
import type { History } from "./kernel/store/history.ts";
import type { Questions } from "./kernel/store/questions.ts";
import type { Rules } from "./kernel/store/rules.ts";
import { transcript } from "./kernel/store/transcript.ts";
import { allTools, openSwitches, type Switches } from "./kernel/switches.ts";
import type { AppTokens } from "./owner/app-tokens.ts";
import type { Owner } from "./owner/owner.ts";
import type { RewindPlan, RewindPoint, Rewound } from "./owner/rewind.ts";
import { clearUndo, redo, type UndoChoice, undo } from "./owner/undo.ts";
import { withOwnerAudit } from "./owner-changes.ts";
import type { Service } from "./service/service.ts";
import { keepService } from "./service/supervise.ts";

// Most calls are over sooner than the wake lock could be taken.
const BRIEF_MS = 2000;

export interface LyraOptions {
  /** By default `process.env`. */
  env?: Environment;
  /** Beats `LYRA_WORKSPACE` and the setting. */
  workspace?: string;
  /** Names of tools and families. No other tool exists for this Lyra, whoever calls. */
  only?: string[];
  /** Your own, after the built-in ones. Schedules run in a process of their own, which does not have them. */
  features?: Feature[];
}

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
  /** The changes that can be taken back, or with `undone` made again, newest first. */
  changes: UndoJournal["list"];
  /** Takes back the newest change, a turn or one call, after approval. */
  undo(choice: UndoChoice, options?: Attendant & Pick<CallOptions, "signal">): Promise<ToolResult>;
  /** What undoing one call would do to each file. It changes nothing. */
  previewUndo: UndoJournal["preview"];
  /** The bytes of old content that undo keeps. */
  undoBytes: UndoJournal["heldBytes"];
  /** Gives up everything that could be undone or redone, and frees its space, after approval. */
  clearUndo(options?: Attendant & Pick<CallOptions, "signal">): Promise<ToolResult>;
  /** Takes back the newest undo, or that of one call, after approval. */
  redo(choice?: RedoSelection, options?: Attendant & Pick<CallOptions, "signal">): Promise<ToolResult>;
  /** Each path that a conversation changed, from how it first was to how it is now. */
  diff(conversation: string): Promise<FileChange[]>;
  /** What a rewind to that point would leave out. It changes nothing. */
  planRewind(conversation: string, point?: RewindPoint): Promise<RewindPlan>;
  /**
   * Makes a branch that ends before one of the person's messages, and leaves the old conversation as it is. `files`
   * first undoes what was changed from there on, after approval; if that fails it throws, and makes no branch.
   */
  rewind(
    conversation: string,
    point?: RewindPoint & { files?: boolean },
    options?: Attendant & Pick<CallOptions, "signal">,
  ): Promise<Rewound>;
  history: History;
  /** A whole conversation as Markdown. */
  transcript(conversation: string): string;
  memories: Memories;
  scripts: Scripts;
  skills(): Promise<Skills>;
  backup(): Promise<Backup>;
  rules: Rules;
  blocklist: Blocklist;
  searchEngines: SearchEngines;
  signIns(): Promise<SignIns>;
  approvals: Approvals;
  questions: Questions;
  service(): Promise<Service>;
  /**
   * Until `close`, starts the service whenever something needs it and it is down. `say` hears why it stays down.
   * One that the owner stopped is left so, except that `afterStop` starts it this once.
   */
  keepService(say: (problem: string) => unknown, options?: { afterStop?: boolean }): void;
  miniServer: OwnMiniServer;
  audit: Pick<AuditLog, "rows" | "verify"> & {
    /** The newest calls that fit, newest first. */
    search(filter?: AuditFilter): Promise<AuditCall[]>;
    /** Moves older rows to gzipped files, which `verify` reads and the others do not. Its content is `{ rows, folder }`. */
    archive(before: Date): Promise<ToolResult>;
  };
  /** Tokens, cache hits and, where the price is known, money. */
  usage(query?: UsageQuery): Promise<UsageReport>;
  accounts(): Promise<Accounts>;
  guard(): Promise<Guard>;
  owner(): Promise<Owner>;
  appTokens(): Promise<AppTokens>;
  mcpServers(): Promise<McpServers>;
  /** The bearer token of the MCP server over HTTP: `LYRA_MCP_TOKEN`, or else a stored one, made on first use. */
  mcpToken(options?: { renew?: boolean }): string;
  /** Background jobs, orphaned commands and those whose output was kept. */
  jobs(): JobInfo[];
  job(id: string): OwnJob;
  schedules: Schedules;
  /** Runs the diagnostic checks, some of them in a scratch folder of shared storage. */
  doctor(options?: DoctorOptions): AsyncIterable<DoctorFinding>;
  /** Ends connections and closes the store. Background jobs go on. */
  close(): Promise<void>;
}

/** Opens Lyra on its data folder. It is instant and never throws: each part is read when it is first used. */
export function openLyra(options: LyraOptions = {}): Lyra {
  const kernel = openKernel({
    ...options,
    features: [...FEATURES, ...(options.features ?? [])],
    serviceModule: () => import("./service/process.ts"),
  });
  const { scopes, history, rules, approvals, gate } = kernel;

  return withOwnerAudit(kernel, {
    places: kernel.places,
    settings: kernel.settings,
    models: openModels(kernel, {
      async onRename(from, to) {
        rememberProfile(kernel, from, kernel.settings.read().models[to]);
        for (const feature of kernel.features) await feature.profileRenamed?.(kernel, from, to);
      },
      onRemove(name) {
        noteProfile(kernel, name);
        for (const feature of kernel.features) feature.profileRemoved?.(kernel, name);
      },
    }),
    async localModels() {
      const local = (await import("./features/device-model/set-up.ts")).openLocalModels(kernel);
      return {
        ...local,
        install: (...args) => kernel.awake.during(() => local.install(...args)),
        setUp: (...args) => kernel.awake.during(() => local.setUp(...args)),
      };
    },
    session: (session = {}) => openSession(kernel, session),
    call: (tool, args, call) =>
      kernel.awake.during((awake) => gate().call(tool, args, awake.whileWorking(callOptions(kernel, call))), BRIEF_MS),
    catalogue: () => allTools(gate()),
    tools: openSwitches(kernel, gate),
    files: kernel.files,
    changes: (range) => scopes.undo.list(range),
    previewUndo: (call) => scopes.undo.preview(call),
    undoBytes: () => scopes.undo.heldBytes(),
    clearUndo: (call) => clearUndo(kernel, call),
    undo: (choice, call) => undo(kernel, choice, call),
    redo: (choice, call) => redo(kernel, choice, call),
    diff: async (conversation) => (await import("./owner/rewind.ts")).diff(kernel, conversation),
    planRewind: async (...args) => (await import("./owner/rewind.ts")).planRewind(kernel, ...args),
    rewind: async (...args) => (await import("./owner/rewind.ts")).rewind(kernel, ...args),
    history,
    transcript: (conversation) => [...transcript(history, conversation)].join(""),
    memories: openMemories(kernel),
    scripts: openScripts(kernel),
    skills: async () => (await import("./features/skills/skills.ts")).openSkills(kernel),
    backup: async () => (await import("./features/backup/backup.ts")).openBackup(kernel),
    rules: { list: rules.list, revoke: rules.revoke },
    blocklist: openBlocklist(kernel),
    signIns: async () => (await import("./features/browser/sign-ins.ts")).openSignIns(kernel),
    searchEngines: openSearchEngines(kernel),
    approvals: { list: approvals.list, get: approvals.get, answer: approvals.answer },
    questions: { list: kernel.questions.list, answer: kernel.questions.answer },
    audit: {
      rows: kernel.audit.rows,
      verify: kernel.audit.verify,
      search: async (filter) => (await import("./features/audit/search.ts")).searchAudit(kernel, filter),
      archive: async (before) => (await import("./owner/archive-audit.ts")).archiveAudit(kernel, before),
    },
    usage: async (query) => (await import("./features/usage/report.ts")).usageReport(kernel, query),
    accounts: async () => (await import("./features/accounts/accounts.ts")).openAccounts(kernel),
    owner: async () => (await import("./owner/owner.ts")).openOwner(kernel),
    appTokens: async () => (await import("./owner/app-tokens.ts")).openAppTokens(kernel),
    guard: async () => (await import("./features/commands/guard.ts")).openGuard(kernel),
    mcpServers: async () => (await import("./features/mcp/servers.ts")).openMcpServers(kernel),
    mcpToken: ({ renew } = {}) => mcpToken(kernel, renew),
    jobs: () => listJobs(commandOptions(kernel)),
    job: (id) => ownJob(kernel, id),
    schedules: ownSchedules(kernel),
    keepService: (say, how) => kernel.onClose(keepService(kernel, say, how?.afterStop)),
    miniServer: ownMiniServer(kernel),
    service: async () => (await import("./service/service.ts")).openService(kernel),
    async *doctor(how = {}) {
      yield* (await import("./features/doctor/doctor.ts")).doctor(kernel, how);
    },
    close: kernel.close,
  });
}
