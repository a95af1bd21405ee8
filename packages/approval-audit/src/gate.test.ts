import { type ConversationState, defineTool, LyraError } from "@lyra/tool-schemas";
import { describe, expect, test } from "vitest";
import { noteTool } from "../test/note-tool.ts";
import { type ApprovalRequest, type AuditEntry, createGate } from "./index.ts";

const path = "/notes/a";
const never = () => new Promise<boolean>(() => {});

function audited() {
  const entries: AuditEntry[] = [];
  return { entries, audit: { append: (entry: AuditEntry) => void entries.push(entry) } };
}

describe("approval", () => {
  test("a yes runs the plan and gives the whole result", async () => {
    const result = await createGate({ ...noteTool(), approve: () => true }).call("note", { path });
    expect(result).toEqual({
      schema: "lyra_tool_output_v2",
      ok: true,
      tool: "note",
      content: "written",
      error: "",
      file_changes: [],
    });
  });

  test.each([undefined, () => false, () => "yes", () => ({}), () => ({ approved: "no" }), () => null])(
    "anything but a plain yes is a no (%#)",
    async (approve: any) => {
      const { tools, ran } = noteTool();
      expect((await createGate({ tools, approve }).call("note", { path })).error_code).toBe("rejected");
      expect(ran).toEqual([]);
    },
  );

  test("the model reads the reason for a no", async () => {
    const gate = createGate({ ...noteTool(), approve: () => ({ approved: false, reason: "use b" }) });
    expect((await gate.call("note", { path })).error).toBe("Rejected: use b");
  });

  test("an approver that throws runs nothing", async () => {
    const { tools, ran } = noteTool();
    const result = await createGate({ tools, approve: () => Promise.reject(new Error("no screen")) }).call("note", {
      path,
    });
    expect([result.error, ran]).toEqual(["no screen", []]);
  });

  test.each([
    ["sensitive", "sensitive", true],
    ["sensitive", "changes", false],
    ["changes", "destructive", false],
    ["destructive", "destructive", true],
  ] as const)("approving ahead up to %s, a %s call is ok: %s", async (approveUpTo, risk, ok) => {
    expect((await createGate({ ...noteTool(() => ({ risk })), approveUpTo }).call("note", { path })).ok).toBe(ok);
  });

  test("a cancel ends the wait, even if the approver never answers", async () => {
    const stop = new AbortController();
    const events: string[] = [];
    const result = await createGate({ ...noteTool(), approve: () => (stop.abort(), never()) }).call(
      "note",
      { path },
      { signal: stop.signal, onApproval: ({ type }) => events.push(type) },
    );
    expect([result.error_code, events]).toEqual(["cancelled", ["approval_request", "approval_resolved"]]);
  });

  test("control and direction characters are shown, not obeyed", async () => {
    let seen!: ApprovalRequest;
    const { tools } = noteTool(() => ({ preview: { kind: "command", text: "ls\r\x1b[2Krm \u202Etxt\n" } }));
    await createGate({ tools, approve: (request) => !(seen = request) }).call("note", { path: "/a\nb" });
    expect([seen.summary, seen.preview?.text]).toEqual(["Write /a\\nb", "ls\\r\\u{1B}[2Krm \\u{202E}txt\n"]);
  });

  test("the digest follows what is shown", async () => {
    const digests: string[] = [];
    let text = "one";
    const gate = createGate({
      ...noteTool(() => ({ preview: { kind: "text", text } })),
      approve: ({ digest }) => !digests.push(digest),
    });
    for (text of ["one", "one", "two"]) await gate.call("note", { path });
    expect([digests[0] === digests[1], digests[0] === digests[2]]).toEqual([true, false]);
  });
});

describe("switches", () => {
  test("a tool turned off while the person decides does not run", async () => {
    let on = true;
    const { tools, ran } = noteTool();
    const gate = createGate({ tools, enabled: () => on, approve: () => !(on = false) });
    expect([(await gate.call("note", { path })).error_code, ran]).toEqual(["disabled", []]);
  });

  test("off by default comes before unavailable", async () => {
    const tool = { ...noteTool(undefined, { offByDefault: true }).tool, unavailable: () => "No root." };
    expect((await createGate({ tools: [tool] }).call("note", { path })).error_code).toBe("disabled");
    expect(await createGate({ tools: [tool], enabled: () => true }).call("note", { path })).toMatchObject({
      error_code: "unavailable",
      error: "No root.",
    });
  });
});

describe("families", () => {
  test("one with a prefix loads only for its own tools, and again after a failure", async () => {
    let loads = 0;
    const { tool } = noteTool(() => ({ risk: "safe" }), { name: "far_note" });
    const tools = () => (++loads === 1 ? Promise.reject(new Error("server down")) : [tool]);
    const gate = createGate({ families: [{ name: "far", summary: "", prefix: "far_", tools }] });
    expect([(await gate.call("other")).error_code, loads]).toEqual(["unknown_tool", 0]);
    expect((await gate.call("far_note", { path })).error).toMatch(/server down/);
    for (const _ of [1, 2]) expect((await gate.call("far_note", { path })).ok).toBe(true);
    expect(loads).toBe(2);
  });

  test("two tools of one name are refused at once", () => {
    expect(() => createGate({ tools: [noteTool().tool, noteTool().tool] })).toThrow(/Two tools are named note/);
  });
});

describe("an inner call has no more rights than its caller", () => {
  const delegate = defineTool<any>(
    { name: "delegate", family: "agents", description: "", input: {} },
    (options, context) => ({
      risk: "safe",
      summary: "Delegate",
      effects: [],
      run: async () => ({ content: (await context.call("note", { path }, options)).error_code ?? "ok" }),
    }),
  );
  const gate = createGate({ tools: [delegate, noteTool().tool] });

  test.each([
    [{}, { approveUpTo: "changes" }, "ok"],
    [{ approveUpTo: "changes" }, {}, "rejected"],
    [{ readOnly: true }, { approveUpTo: "changes" }, "blocked"],
    [{ readOnly: false }, { approveUpTo: "changes", readOnly: true }, "blocked"],
  ] as const)("%j under %j is %s", async (inner, outer, outcome) => {
    expect((await gate.call("delegate", inner, outer)).content).toBe(outcome);
  });
});

describe("the record", () => {
  test("a call that runs has an intent and an outcome, and one that does not has its decision", async () => {
    const { entries, audit } = audited();
    const { tools } = noteTool((path) => {
      if (path === "/") throw new LyraError("blocked", "Never.");
      return {};
    });
    const gate = createGate({ tools, audit });
    await gate.call("note", { path }, { approve: () => true });
    await gate.call("note", { path });
    await gate.call("note", { path: "/" }, { approveUpTo: "destructive" });
    await gate.call("note", "{");
    expect(entries.map(({ phase, decision, ok }) => [phase, decision, ok])).toEqual([
      ["intent", "approved", undefined],
      ["outcome", "approved", true],
      ["outcome", "rejected", false],
      ["outcome", "blocked", false],
      ["outcome", "invalid", false],
    ]);
  });

  test("when the log cannot be written, a change does not run but a read does", async () => {
    const audit = { append: () => expect.fail("disk full") };
    const { tools, ran } = noteTool((path) => ({ risk: path === "/read" ? "safe" : "changes" }));
    const gate = createGate({ tools, audit, approve: () => true });
    expect((await gate.call("note", { path })).error).toMatch(/Nothing was changed.*disk full/);
    await gate.call("note", { path: "/read" });
    expect(ran).toEqual(["/read"]);
  });

  test("secrets are masked in the request, the result and the log, also where a value is cut", async () => {
    const { entries, audit } = audited();
    const secret = 'p@ss "word"';
    const seen: unknown[] = [];
    const gate = createGate({
      ...noteTool(),
      audit,
      secrets: () => [secret],
      approve: (request) => seen.push(request) > 0,
    });
    seen.push(await gate.call("note", { path: `/${encodeURIComponent(secret)}/a`, text: "x".repeat(4090) + secret }));
    expect(JSON.stringify([seen, entries])).not.toMatch(/p@s|p%40/);
    expect(entries[0]?.arguments).toMatchObject({ text: expect.stringMatching(/SHA-256 \w{64}/) });
  });

  test("a secret is masked in live output wherever the pieces break, and no output is lost", async () => {
    const text = "a sk-sk-123456 b sk-123456sk-123456 sk-";
    for (let size = 1; size <= text.length; size++) {
      const pieces = text.match(new RegExp(`.{1,${size}}`, "g")) ?? [];
      const talk = defineTool({ name: "talk", family: "f", description: "", input: {} }, (_args, { progress }) => ({
        risk: "safe",
        summary: "Talk",
        effects: [],
        run: async () => ({ content: pieces.map((output) => progress({ output })) }),
      }));
      let seen = "";
      const gate = createGate({ tools: [talk], secrets: () => ["sk-123456"] });
      await gate.call("talk", {}, { progress: ({ output }) => (seen += output) });
      expect(seen).toBe("a sk-[secret] b [secret][secret] sk-");
    }
  });

  test("a secret argument stays out of the log, also when the call is malformed", async () => {
    const { entries, audit } = audited();
    const gate = createGate({ ...noteTool(undefined, { secretArguments: ["text"] }), audit });
    await gate.call("note", { path, text: "hunter2" });
    await gate.call("note", '{"text": "hunter2", path}');
    await gate.call("note", '{"text": hunter2}');
    expect([entries.length, JSON.stringify(entries).includes("hunter2")]).toEqual([3, false]);
  });

  test("reading private data marks the conversation, and a refused read does not", async () => {
    const gate = createGate(noteTool(() => ({ risk: "sensitive", readsPrivate: true })));
    const state: ConversationState = {};
    await gate.call("note", { path }, { state });
    expect(state).toEqual({});
    await gate.call("note", { path }, { state, approve: () => true });
    expect(state).toMatchObject({ privateData: true });
  });
});
