export type { AgentEvent, Api, Message, Notice, Prompt, Usage } from "@lyra/agent-core";
export type { ModelFacts } from "@lyra/agent-core/internal";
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
export type { McpPresetClient, McpServer, StartedSignIn } from "@lyra/remote-services/mcp";
export type { SavedScript } from "@lyra/scripts";
export type { UndoFile, UndoPreview } from "@lyra/workspace-fs";
export type { AccountAddress, Accounts, NewAccount, TrustOptions } from "./features/accounts/accounts.ts";
export type { AuditCall, AuditFilter } from "./features/audit/search.ts";
export type { AutomaticBackup, AutomaticBackupStatus } from "./features/backup/automatic.ts";
export type { Backup, BackupPlace } from "./features/backup/backup.ts";
export type { ExportedFile } from "./features/backup/export.ts";
export type { SignIns } from "./features/browser/sign-ins.ts";
export type { Guard } from "./features/commands/guard.ts";
export type { LogPage } from "./features/commands/job-log.ts";
export type { OwnJob } from "./features/commands/jobs.ts";
export type { LocalModels, LocalPlan } from "./features/device-model/set-up.ts";
export type { DoctorFinding, DoctorOptions } from "./features/doctor/doctor.ts";
export type { McpServerRow, McpServers } from "./features/mcp/servers.ts";
export type { Memories, Memory } from "./features/memory/memories.ts";
export type { ScheduleFields, ScheduleRow, Schedules } from "./features/schedules/schedules.ts";
export type { Scripts } from "./features/scripts/index.ts";
export type { MiniServerStatus } from "./features/server/mini-server.ts";
export type { Skill } from "./features/skills/installed.ts";
export type { Skills } from "./features/skills/skills.ts";
export type { UsageQuery, UsageReport, UsageSum } from "./features/usage/report.ts";
export type { Blocklist, SearchEngine, SearchEngines } from "./features/web/settings.ts";
export type { Feature, FeatureContext } from "./kernel/feature.ts";
export type { Finding } from "./kernel/finding.ts";
export type { ProfileChanges } from "./kernel/models/changes.ts";
export type { Endpoint } from "./kernel/models/models.ts";
export type { Preset } from "./kernel/models/presets.ts";
export type { Places } from "./kernel/places.ts";
export type { Attendant, ToolCallOptions } from "./kernel/policy.ts";
export type { Session, SessionOptions } from "./kernel/session.ts";
export type { ModelProfile, Settings } from "./kernel/settings/schema.ts";
export type { WaitingApproval } from "./kernel/store/approvals.ts";
export type { Fork } from "./kernel/store/branches.ts";
export type { Ending } from "./kernel/store/conversation-log.ts";
export type { ConversationHit, ConversationInfo, History, SearchHit, StoredMessage } from "./kernel/store/history.ts";
export type { WaitingQuestion } from "./kernel/store/questions.ts";
export type { ToolRow } from "./kernel/switches.ts";
export { type Lyra, type LyraOptions, openLyra } from "./lyra.ts";
export type { AppTokens } from "./owner/app-tokens.ts";
export type { AttachedFile } from "./owner/attach.ts";
export type { FolderEntry } from "./owner/list-folder.ts";
export type { Owner } from "./owner/owner.ts";
export type { RewindPlan, RewindPoint, Rewound } from "./owner/rewind.ts";
export type { Service, ServiceStatus } from "./service/service.ts";
