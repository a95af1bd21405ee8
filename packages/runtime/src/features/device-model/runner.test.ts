import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createAgent, createModel } from "@lyra/agent-core";
import { successResult } from "@lyra/tool-schemas/internal";
import { createFileTools } from "@lyra/workspace-fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { collect, outcomes, phone } from "../../../test/phone.ts";
import { hasSmallModel, SMALL_MODEL_FILE } from "../../../test/small-model.ts";
import type { AgentEvent, Message } from "../../index.ts";
import { openCore } from "../../kernel/core.ts";
import { createRunner } from "./runner.ts";
import { startServer } from "./server.ts";

// llama.cpp's threads wait on each other, which is slow while other tests hold the cores.
const env = { PATH: process.env.PATH ?? "", LLAMA_ARG_THREADS: "1" };

/** The model under a path of the test's own, by which its servers can be told from any others. */
function device() {
  const p = phone({ "notes.txt": "Buy milk." });
  const file = `${p.home}/small model.gguf`;
  fs.symlinkSync(SMALL_MODEL_FILE, file);
  const processes = () => execFileSync("ps", ["-A", "-ww", "-o", "pid=,args="], { encoding: "utf8" }).split("\n");
  const servers = () => processes().filter((line) => line.includes(file) && !line.includes("kill -9"));
  return { p, file, servers };
}

const pieces = (events: AgentEvent[]) => events.flatMap((event) => (event.type === "text" ? event.text : []));

const reading = (path: string): Message[] => [
  { role: "user", content: `Read the file ${path}` },
  { role: "assistant", content: "", calls: [{ id: path, tool: "read_file", arguments: { path } }] },
  { role: "tool", id: path, result: successResult("read_file", { content: "Hello" }) },
  { role: "assistant", content: "Hello" },
];

describe.skipIf(!hasSmallModel())("a real llama-server", { timeout: 300_000 }, () => {
  test("wants its key, streams a reply, and makes a call that passes the gate", async () => {
    const { p, file, servers } = device();
    const signal = new AbortController().signal;
    const server = await startServer({ program: "llama-server", file, contextWindow: 20_000, env, signal });
    onTestFinished(server.stop);
    expect(server.contextWindow).toBe(8192);
    expect(servers()).toEqual([expect.not.stringContaining(server.apiKey)]);
    expect((await fetch(`${server.baseUrl}/chat/completions`, { method: "POST", body: "{}" })).status).toBe(401);

    function ask(prompt: string, body: object, messages: Message[] = []) {
      const options = { maxOutputTokens: 40, body: { temperature: 0, ...body } };
      const model = createModel({ ...server, api: "openai-chat", model: "small", ...options });
      const tools = createFileTools({ workspace: p.workspace }).filter(({ name }) => name === "read_file");
      return collect(createAgent({ model, tools, maxSteps: 1, conversation: { messages, state: {} } }).run(prompt));
    }
    const said = pieces(await ask("What is the capital of France?", { tools: undefined }));
    expect([said.length > 1, said.join("")]).toEqual([true, expect.stringContaining("Paris")]);

    // llama.cpp lets a model talk before a required call, and this one never stops, so it is shown two examples.
    const events = await ask(
      "Read the file notes.txt",
      { tool_choice: "required" },
      ["a.txt", "b.md"].flatMap(reading),
    );
    expect(outcomes(events)).toEqual(["ok"]);
    expect(JSON.stringify(events)).toContain("Buy milk.");
  });

  test("is loaded once, comes back after a kill, and ends with the runtime", async () => {
    const { p, file, servers } = device();
    const core = openCore({ env: { ...p.env, ...env } });
    onTestFinished(core.close);
    const run = createRunner(core);
    const profile = { api: "openai-chat", baseUrl: "", model: "small", maxOutputTokens: 2 } as const;
    const model = await run(profile, file);
    const first = servers();
    await run(profile, file);
    expect([first.length, servers()]).toEqual([1, first]);

    process.kill(Number.parseInt(first[0]!, 10), "SIGKILL");
    expect((await collect(createAgent({ model }).run("Hello"))).at(-1)).toMatchObject({ type: "done" });
    expect(servers()).toEqual([expect.not.stringContaining(first[0]!)]);
    await core.close();
    expect(servers()).toEqual([]);
  });

  test("is stopped when idle", async () => {
    const { p, file, servers } = device();
    const core = openCore({ env: { ...p.env, ...env } });
    onTestFinished(core.close);
    await createRunner(core, 1)({ api: "openai-chat", baseUrl: "", model: "small" }, file);
    await vi.waitFor(() => expect(servers()).toEqual([]), 30_000);
  });
});
