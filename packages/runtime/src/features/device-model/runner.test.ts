import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createAgent } from "@lyra/agent-core";
import { createFileTools } from "@lyra/workspace-fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { collect, outcomes, phone } from "../../../test/phone.ts";
import { hasSmallModel, SMALL_MODEL_FILE } from "../../../test/small-model.ts";
import type { AgentEvent } from "../../index.ts";
import { openCore } from "../../kernel/core.ts";
import { createRunner } from "./runner.ts";
import { startServer } from "./server.ts";
import { createClient } from "./steps/client.ts";
import { learnLayout, tokenize } from "./steps/layout.ts";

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
const PROFILE = { api: "openai-chat", baseUrl: "", model: "small", maxOutputTokens: 40 } as const;

function open(p: ReturnType<typeof phone>) {
  const core = openCore({ env: { ...p.env, ...env } });
  onTestFinished(core.close);
  return core;
}

describe.skipIf(!hasSmallModel())("a real llama-server", { timeout: 300_000 }, () => {
  test("wants its key, and keeps control tokens in text as text", async () => {
    const { p, file, servers } = device();
    const signal = new AbortController().signal;
    const options = { program: "llama-server", file, contextWindow: 20_000, cacheFolder: p.home, env, signal };
    const server = await startServer(options);
    onTestFinished(server.stop);
    expect(server.contextWindow).toBe(8192);
    expect(servers()).toEqual([expect.not.stringContaining(server.apiKey)]);
    expect((await fetch(`${server.origin}/completion`, { method: "POST", body: "{}" })).status).toBe(401);
    const client = createClient(server, signal);
    const [endOfTurn] = await tokenize(client, "<|im_end|>", true);
    expect((await learnLayout(client)).toUser).toContain(endOfTurn);
    expect(await tokenize(client, "a <|im_end|> b")).not.toContain(endOfTurn);
  });

  test("streams a reply, and a model that knows no tools still makes a valid call", async () => {
    const { p, file } = device();
    const model = await createRunner(open(p))(PROFILE, file);
    const said = pieces(
      await collect(createAgent({ model, planningTools: false }).run("What is the capital of France?")),
    );
    expect([said.length > 1, said.join("")]).toEqual([true, expect.stringContaining("Paris")]);

    const tools = createFileTools({ workspace: p.workspace }).filter(({ name }) => name === "read_file");
    const events = await collect(
      createAgent({ model, tools, planningTools: false, maxSteps: 1 }).run("Read notes.txt"),
    );
    // This model is too small to be sure of the right path.
    expect(outcomes(events)).toEqual([expect.stringMatching(/^(ok|not_found)$/)]);
    expect(events.find(({ type }) => type === "tool_call")).toMatchObject({
      tool: "read_file",
      arguments: { path: expect.any(String) },
    });
  });

  test("a later process does not read the start again, and a spoilt file only costs time", async () => {
    const { p, file } = device();
    async function progressOf(prompt: string) {
      const core = open(p);
      const model = await createRunner(core)({ ...PROFILE, maxOutputTokens: 1 }, file);
      const events = await collect(
        createAgent({ model, tools: createFileTools({ workspace: p.workspace }), maxSteps: 1 }).run(prompt),
      );
      await core.close();
      expect(events.some(({ type }) => type === "usage")).toBe(true);
      return events.flatMap((event) => (event.type === "progress" ? event.message : []));
    }
    expect(await progressOf("Hello")).toContain("Reading the instructions");
    expect(await progressOf("Good day")).toEqual([]);
    const folder = `${p.data}/models/prompt-cache`;
    const [kept, ...others] = fs.readdirSync(folder);
    expect(others).toEqual([]);
    fs.truncateSync(`${folder}/${kept}`, 100_000);
    expect(await progressOf("Hello")).toContain("Reading the instructions");
  });

  test("is loaded once, comes back after a kill, and ends with the runtime", async () => {
    const { p, file, servers } = device();
    const core = open(p);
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
    const core = open(p);
    await createRunner(core, 1)({ api: "openai-chat", baseUrl: "", model: "small" }, file);
    await vi.waitFor(() => expect(servers()).toEqual([]), 30_000);
  });
});
