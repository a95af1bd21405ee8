export type { Answer, ApprovalRequest, Approve } from "./approval.ts";
export type { AuditEntry, AuditSink, Decision } from "./audit-entry.ts";
export { type AuditLog, type AuditRow, openAuditLog, type Verification } from "./audit-log.ts";
export type { ToolStatus } from "./catalogue.ts";
export { type ApprovalEvent, type CallOptions, createGate, type Gate, type GateOptions, type Policy } from "./gate.ts";
export type { CallGroup } from "./pending-requests.ts";
export { describeGrant, type Grant, type Rule, type RuleStore } from "./rules.ts";
