import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { everything, mcpGate, unruly } from "../../test/mcp.ts";
import type { McpServer, McpTool } from "./index.ts";

const patiently = { timeout: 20_000 };
const listed = (name: string, hint?: McpTool["hint"]): McpTool => ({ name, description: "", inputSchema: {}, hint });

describe("the reference server", () => {
  it("asks before each call, showing the arguments, and marks what comes back as private", async () => {
    const { gate, asked } = mcpGate(everything);
    const state = {};
    expect(await gate.call("mcp__everything__echo", { message: "你好" }, { state })).toMatchObject({
      content: "Echo: 你好",
    });
    expect(asked).toMatchObject([{ risk: "changes", preview: { text: '{\n  "message": "你好"\n}' } }]);
    expect(state).toMatchObject({ privateData: true });
  });

  it("runs read-only tools unasked only for a trusted server", async () => {
    const { gate, asked } = mcpGate({ ...everything, trustReadOnly: true });
    expect((await gate.call("mcp__everything__get-sum", { a: 2, b: 3 })).content).toContain("5");
    await gate.call("mcp__everything__toggle-simulated-logging");
    expect(asked.map(({ tool }) => tool)).toEqual(["mcp__everything__toggle-simulated-logging"]);
  });

  it("gives pictures as media, and structured content once", async () => {
    const { gate } = mcpGate(everything);
    const picture = await gate.call("mcp__everything__get-tiny-image");
    expect(picture.media).toEqual([{ mime_type: "image/png", data: expect.stringMatching(/^iVBOR/) }]);
    expect(picture.content).not.toContain("iVBOR");
    const weather = await gate.call("mcp__everything__get-structured-content", { location: "Chicago" });
    expect(JSON.parse(weather.content as string)).toHaveProperty("temperature");
  });

  it("refuses unknown and missing arguments before asking", async () => {
    const { gate, asked } = mcpGate(everything);
    expect(await gate.call("mcp__everything__echo", { text: "x" })).toMatchObject({
      error_code: "bad_arguments",
      error: 'Unknown argument: "text"; message is missing. The tool takes message.',
    });
    expect(asked).toEqual([]);
  });

  it("reports progress", async () => {
    const progress = vi.fn();
    const { gate } = mcpGate(everything);
    await gate.call("mcp__everything__trigger-long-running-operation", { duration: 0.2, steps: 2 }, { progress });
    expect(progress.mock.calls.flat()).toEqual([1, 2].map((done) => ({ done, total: 2 })));
  });

  it("gets its own variables and none of this process's keys", async () => {
    vi.stubEnv("LYRA_API_KEY", "sk-lyra").stubEnv("SOME_TOKEN", "sk-other");
    onTestFinished(() => void vi.unstubAllEnvs());
    const { content } = await mcpGate({ ...everything, env: { OWN: "1" } }).gate.call("mcp__everything__get-env");
    expect(JSON.parse(content as string)).toMatchObject({ OWN: "1", PATH: process.env.PATH });
    expect(content).not.toMatch(/sk-lyra|sk-other/);
  });
});

describe("starting", () => {
  it("lists known tools without starting the server, then learns its real ones on a call", async () => {
    const { server, notes } = unruly();
    const onTools = vi.fn();
    const { gate } = mcpGate(server, { tools: [listed("get_guide"), listed("gone")], onTools });
    expect(await gate.tools("mcp__odd")).toHaveLength(2);
    expect((await gate.call("mcp__odd__get_guide", {}, { approve: () => false })).error_code).toBe("rejected");
    expect(notes()).toEqual([]);
    expect((await gate.call("mcp__odd__gone")).error_code).toBe("conflict");
    expect(await gate.tools("mcp__odd")).toHaveLength(10);
    expect(onTools).toHaveBeenCalledOnce();
  });

  it("is not started by the search for another tool, and only once for calls made together", async () => {
    const { server, notes } = unruly();
    const { gate } = mcpGate(server, { tools: [listed("get_guide")] });
    expect((await gate.call("read_file")).error_code).toBe("unknown_tool");
    await Promise.all([gate.call("mcp__odd__get_guide"), gate.call("mcp__odd__get_guide")]);
    expect(notes()).toEqual(["start", "get_guide", "get_guide"]);
  });

  it("does not run unasked a tool that is no longer read-only", async () => {
    const { server, notes } = unruly("odd", { LOOK_WRITES: "1" });
    const { gate, asked } = mcpGate({ ...server, trustReadOnly: true }, { tools: [listed("look", "read-only")] });
    expect((await gate.call("mcp__odd__look")).error_code).toBe("conflict");
    expect(notes()).toEqual(["start"]);
    expect((await gate.call("mcp__odd__look")).ok).toBe(true);
    expect(asked).toHaveLength(1);
  });

  it.each([
    ["missing", { command: "no-such-program" }, "unavailable", "no-such-program"],
    [
      "failing",
      { command: "sh", args: ["-c", "echo TOKEN is not set >&2; exit 1"] },
      "unavailable",
      "TOKEN is not set",
    ],
    ["silent", { command: "sleep", args: ["100"], timeoutSeconds: 0.2 }, "timeout", "silent for 0.2 s"],
  ])("names the cause for a %s program", async (name, settings, code, cause) => {
    const { gate } = mcpGate({ name, ...settings }, { tools: [listed("x")] });
    expect(await gate.call(`mcp__${name}__x`)).toMatchObject({
      error_code: code,
      error: expect.stringContaining(cause),
    });
  });
});

describe("calls", () => {
  it("keeps apart two servers' tools of one name", async () => {
    const { gate } = mcpGate([unruly("a").server, unruly("b").server]);
    expect((await gate.call("mcp__a__get_guide")).content).toBe("a {}");
    expect((await gate.call("mcp__b__get_guide")).content).toBe("b {}");
  });

  it("gives the server its own names back", async () => {
    const { gate } = mcpGate(unruly().server);
    expect((await gate.call("mcp__odd__odata_query", { _filter: "x" })).content).toBe('odd {"$filter":"x"}');
  });

  it("offers a standing rule for one tool, unless the server calls it destructive", async () => {
    const { gate, asked } = mcpGate(unruly().server);
    await gate.call("mcp__odd__get_guide");
    await gate.call("mcp__odd__wipe");
    expect(asked.map(({ grants }) => grants)).toEqual([
      [{ action: "mcp", scope: "odd get_guide", risk: "changes" }],
      [],
    ]);
  });

  it("does not repeat a call that a crash cut off, and starts the server again for the next", async () => {
    const { server, notes } = unruly();
    const { gate } = mcpGate(server);
    expect(await gate.call("mcp__odd__crash")).toMatchObject({
      error_code: "outcome_unknown",
      error: expect.stringMatching(/code 3.*out of memory/),
    });
    expect((await gate.call("mcp__odd__get_guide")).ok).toBe(true);
    expect(notes()).toEqual(["start", "crash", "start", "get_guide"]);
  });

  it("tells the server of a cancel, and only of the call that was running", async () => {
    const { server, notes } = unruly();
    const { gate } = mcpGate(server);
    const stop = new AbortController();
    await gate.call("mcp__odd__get_guide", {}, { signal: stop.signal });
    const call = gate.call("mcp__odd__hang", {}, { signal: stop.signal });
    await expect.poll(notes, patiently).toContain("hang");
    stop.abort();
    expect((await call).error_code).toBe("cancelled");
    await gate.call("mcp__odd__get_guide");
    expect(notes()).toEqual(["start", "get_guide", "hang", "cancelled", "get_guide"]);
  });

  it("passes on the server's error, cuts long text, and drops a server that floods", async () => {
    const { gate } = mcpGate(unruly().server);
    expect(await gate.call("mcp__odd__fail")).toMatchObject({ error_code: "failed", error: "No such repository." });
    expect((await gate.call("mcp__odd__flood", { size: 60_000 })).content).toMatch(
      /^x{49999}…\n\[Cut at 50000 of 60000/,
    );
    expect((await gate.call("mcp__odd__flood", { size: 17 << 20 })).error).toContain("more than 16 MiB");
  });

  it("gives a script all the text of a read, but cuts that of a change, which only the model gets", async () => {
    const message = "x".repeat(60_000);
    const echo = async (server: McpServer) =>
      (await mcpGate(server).gate.call("mcp__everything__echo", { message }, { draft: {} as never })).content;
    expect(await echo({ ...everything, trustReadOnly: true })).toHaveLength(60_006);
    expect(await echo(everything)).toContain("[Cut at 50000 of 60006");
  });

  it("follows an announced change of tools", async () => {
    const { gate } = mcpGate(unruly().server);
    await gate.call("mcp__odd__grow");
    await gate.call("mcp__odd__get_guide");
    expect((await gate.call("mcp__odd__grown")).ok).toBe(true);
  });
});

describe("a server that ignores both the end of its input and SIGTERM", () => {
  const running = (pids: string) =>
    /^[^Z]/m.test(spawnSync("ps", ["-o", "stat=", "-p", pids], { encoding: "utf8" }).stdout.trim());

  it.each([
    ["ends by itself", "", [0, null]],
    ["is killed", 'process.kill(process.pid, "SIGKILL")', [null, "SIGKILL"]],
  ] as const)("is gone with its child after a client that %s", async (_, last, ending) => {
    const script = `
      import { createMcpClient } from ${JSON.stringify(new URL("index.ts", import.meta.url))};
      const tools = await createMcpClient(${JSON.stringify(unruly().server)}).family().tools();
      const context = { signal: new AbortController().signal };
      const plan = await tools.find(({ name }) => name.endsWith("pids")).plan({}, context);
      await new Promise(async (written) => process.stdout.write((await plan.run()).content, written));
      ${last}`;
    const client = spawn(process.execPath, ["--conditions=lyra-source", "--input-type=module", "-e", script]);
    const [output, exit] = await Promise.all([client.stdout.toArray(), once(client, "exit")]);
    expect([output.join(""), exit]).toEqual([expect.stringMatching(/^\d+ \d+$/), ending]);
    await expect.poll(() => running(output.join("")), { ...patiently, interval: 250 }).toBe(false);
  });
});
