import { expect, test } from "vitest";
import { decide } from "./decision.ts";

const effects = [{ action: "write", resource: "/w/a.md", scope: "/w" }];
const rules = () => [{ action: "write", scope: "/w", risk: "destructive" }];
const granted = () => true;

test.each([
  ["safe", {}, {}, "safe"],
  ["safe", {}, { readOnly: true, mustAsk: true }, "safe"],
  ["sensitive", {}, {}, "ask"],
  ["sensitive", {}, { readOnly: true }, "ask"],
  ["changes", {}, {}, "ask"],
  ["changes", { session: true }, { readOnly: true, approveUpTo: "destructive", rules, granted }, "forbid"],
  ["changes", { session: true }, { mustAsk: true }, "session"],
  ["changes", {}, { approveUpTo: "sensitive" }, "ask"],
  ["changes", {}, { approveUpTo: "changes", rules }, "approved_ahead"],
  ["destructive", {}, { approveUpTo: "changes" }, "ask"],
  ["destructive", {}, { approveUpTo: "destructive" }, "approved_ahead"],
  ["changes", {}, { rules }, "rule"],
  ["changes", {}, { rules, unattended: true }, "ask"],
  ["changes", {}, { granted, unattended: true }, "rule"],
  ["destructive", {}, { rules, granted }, "ask"],
  ["destructive", {}, { granted: () => "destructive" }, "rule"],
  ["changes", {}, { mustAsk: true, approveUpTo: "destructive", rules, granted }, "ask"],
  ["changes", { alwaysAsk: true }, { approveUpTo: "destructive", rules, granted }, "ask"],
])("a %s plan with %o under %o gives %s", (risk, marks, permissions, verdict) => {
  const plan = { risk, summary: "", effects, run() {}, ...marks };
  expect(decide(plan, { rules: () => [], granted: () => false, ...permissions })).toBe(verdict);
});
