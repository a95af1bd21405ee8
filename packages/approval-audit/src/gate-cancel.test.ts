import { defineTool } from "@lyra/tool-schemas";
import { expect, test, vi } from "vitest";
import { type AuditEntry, type CallOptions, createGate } from "./index.ts";

test.each(["the yes", "a plan that is approved ahead"])("a cancel just after %s runs nothing", async (moment) => {
  const cancel = new AbortController();
  const run = vi.fn(async () => ({ content: "" }));
  const log: AuditEntry[] = [];
  const tool = defineTool({ name: "wipe", family: "test", description: "", input: {} }, () => {
    if (moment !== "the yes") cancel.abort();
    return { risk: "changes", summary: "Wipe", effects: [], run };
  });
  const options: CallOptions =
    moment === "the yes"
      ? { approve: () => true, onApproval: ({ type }) => type === "approval_resolved" && cancel.abort() }
      : { approveUpTo: "changes" };
  const gate = createGate({ tools: [tool], audit: { append: (entry) => void log.push(entry) } });
  const result = await gate.call("wipe", {}, { ...options, signal: cancel.signal });
  expect([result.error_code, run.mock.calls]).toEqual(["cancelled", []]);
  expect(log).toMatchObject([{ phase: "outcome", decision: "cancelled" }]);
});
