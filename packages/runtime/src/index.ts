export type { AgentEvent, Api, Message, Prompt, Usage } from "@lyra/agent-core";
export {
  type Answer,
  type ApprovalRequest,
  type Approve,
  type AuditRow,
  describeGrant,
  type Grant,
  type Rule,
  type ToolStatus,
} from "@lyra/approval-audit";
export type { JobInfo } from "@lyra/command-channels";
export type { Account, ServerIdentity } from "@lyra/remote-services";
export type { McpServer } from "@lyra/remote-services/mcp";
export type { AccountAddress, Accounts, NewAccount, TrustOptions } from "./accounts.ts";
export type { AppTokens } from "./app-tokens.ts";
export type { Backup, BackupPlace } from "./backup/backup.ts";
export type { LyraOptions } from "./core.ts";
export type { Finding } from "./doctor/finding.ts";
export type { Guard } from "./guard.ts";
export type { LocalModels, LocalPlan } from "./local-model/set-up.ts";
export { type Lyra, openLyra, type ToolCallOptions } from "./lyra.ts";
export type { McpServerRow, McpServers } from "./mcp/servers.ts";
export type { Memories, Memory } from "./memory/memories.ts";
export type { Endpoint } from "./models/models.ts";
export type { Preset } from "./models/presets.ts";
export type { Owner } from "./owner.ts";
export type { Places } from "./places.ts";
export type { Attendant } from "./policy.ts";
export type { Service, ServiceStatus } from "./service/service.ts";
export type { Session, SessionOptions } from "./session.ts";
export type { ModelProfile, Settings } from "./settings/schema.ts";
export type { Skill } from "./skills/installed.ts";
export type { Skills } from "./skills/skills.ts";
export type { WaitingApproval } from "./store/approvals.ts";
export type { ConversationInfo, History, SearchHit, StoredMessage } from "./store/history.ts";
export type { ToolRow } from "./switches.ts";
export type { Blocklist, SearchEngine, SearchEngines } from "./web-settings.ts";
