import { defineTool } from "@lyra/tool-schemas";
import { expect, test, vi } from "vitest";
import { createGate } from "./index.ts";

function call(plan: any, options = {}) {
  const tool = defineTool({ name: "odd", family: "test", description: "", input: {} }, () => plan);
  return createGate({ tools: [tool], approve: () => true }).call("odd", {}, options);
}

test.each(["text", undefined, [1], { result: 1 }])("a run that gives %j is told what to give", async (value) => {
  const result = await call({ risk: "safe", summary: "", effects: [], run: async () => value });
  expect(result).toMatchObject({ ok: false, error: expect.stringMatching(/odd ran.*must give \{ content \}/) });
});

test("a plan with no known risk, or nothing to show, never runs", async () => {
  const run = vi.fn();
  const results = [
    await call("done"),
    await call({ summary: "", effects: [], run }, { readOnly: true, approveUpTo: "sensitive" }),
    await call({ risk: "changes", run }),
  ];
  for (const { error } of results) expect(error).toMatch(/must give \{ risk, summary, effects, run \}/);
  expect(run).not.toHaveBeenCalled();
});
