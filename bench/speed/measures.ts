// Each function here takes one measure, once.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { scriptedModel } from "../../test/scripted-model.ts";
import { finish, type Sandbox } from "../sandbox.ts";
import { type Agent, type Call, lyra } from "./agents.ts";

// It slows a start a little, so the start-up figures are taken without it.
const MEMORY_PROBE = ["--require", path.join(import.meta.dirname, "peak-memory.cjs")];

/** Times are in milliseconds. */
export interface Figures {
  time: number;
  peakMiB: number;
}

const peakMiB = (stderr: string): number => Number(/peak KiB: (\d+)/.exec(stderr)?.[1]) / 1024;

/** Runs Node from launch to exit. */
export async function wholeRun(sandbox: Sandbox, args: string[], { weigh = true } = {}): Promise<Figures> {
  const run = sandbox.start([...(weigh ? MEMORY_PROBE : []), ...args]);
  const { exited, stderr } = await finish(run);
  return { time: exited - run.started, peakMiB: peakMiB(stderr) };
}

export interface Task extends Figures {
  launch: number;
  firstRequest: { bytes: number; tools: number };
  /** What the model was told of each call. */
  results: string[];
}

/** Runs a task whose model makes one call in each reply. `time` is the agent's own for a step: from reply to request. */
export async function task(sandbox: Sandbox, agent: Agent, calls: Call[] = [], { weigh = true } = {}): Promise<Task> {
  const { url, requests, exchanges, close } = await scriptedModel(calls.map((call) => [call]));
  const { args, env } = agent.setUp(sandbox, url);
  const run = sandbox.start([...(weigh ? MEMORY_PROBE : []), ...args], env);
  const { stderr } = await finish(run).finally(close);
  const [first, ...later] = exchanges;
  assert(first && later.length === calls.length, `${calls.length} calls led to ${exchanges.length} requests`);
  const waited = later.reduce((sum, { arrived }, index) => sum + arrived - (exchanges[index]?.answered ?? 0), 0);
  const messages: { role: string; content: string }[] = requests.at(-1).messages;
  return {
    time: waited / calls.length,
    peakMiB: peakMiB(stderr),
    launch: first.arrived - run.started,
    firstRequest: { bytes: first.bytes, tools: requests[0].tools.length },
    results: messages.filter(({ role }) => role === "tool").map(({ content }) => content),
  };
}

/** The shortest whole reply in each format that an official client speaks. */
const CLIENT_REPLIES = {
  anthropic: [
    { type: "message_start", message: { content: [{ type: "text", text: "done" }] } },
    { type: "message_stop" },
  ],
  "openai-responses": [
    { type: "response.output_text.delta", delta: "done" },
    { type: "response.completed", response: {} },
  ],
};

/** From launch to the first request, with the same settings as a task but for the format. */
export async function launchIn(sandbox: Sandbox, api: keyof typeof CLIENT_REPLIES): Promise<{ time: number }> {
  const frames = CLIENT_REPLIES[api].map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
  const { url, exchanges, close } = await scriptedModel([(response) => void response.end(frames)]);
  const run = sandbox.start(lyra.setUp(sandbox, url).args, { LYRA_API: api, LYRA_BASE_URL: url });
  await finish(run).finally(close);
  assert(exchanges[0] && exchanges.length === 1, `One reply led to ${exchanges.length} requests`);
  return { time: exchanges[0].arrived - run.started };
}

/** Writes files of 1 KB, each with a first line of its own, and gives their paths in the workspace. */
export function writeNotes(sandbox: Sandbox, count: number): string[] {
  return Array.from({ length: count }, (_, index) => {
    const name = `notes/${Math.floor(index / 100)}/${index}.txt`;
    sandbox.write(
      `work/${name}`,
      `Draft ${index}.\n${"The quick brown fox jumps over a lazy dog at noon.\n".repeat(20)}`,
    );
    return name;
  });
}

export async function readSteps(sandbox: Sandbox, agent: Agent, steps: number): Promise<Figures> {
  const run = await task(sandbox, agent, writeNotes(sandbox, steps).map(agent.read));
  for (const [index, result] of run.results.entries()) assert(result.includes(`Draft ${index}.`), result);
  return run;
}

export async function editSteps(sandbox: Sandbox, agent: Agent, steps: number): Promise<Figures> {
  const names = writeNotes(sandbox, steps);
  const edits = names.map((name) => agent.edit(name, "Draft", "Final"));
  const run = await task(sandbox, agent, edits);
  for (const name of names) assert.match(fs.readFileSync(path.join(sandbox.workspace, name), "utf8"), /^Final/);
  return run;
}

/** From launch to the answer to `tools/list`, over stdio. */
export async function mcpStart(sandbox: Sandbox, args: string[]): Promise<number> {
  const server = sandbox.start(args);
  const send = (message: object): boolean =>
    server.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "bench", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  for await (const line of createInterface(server.child.stdout)) {
    const time = performance.now() - server.started;
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: "notifications/initialized" });
      send({ id: 2, method: "tools/list" });
    } else if (id === 2) {
      assert(result?.tools.length > 0, line);
      server.child.kill();
      await server.ended;
      return time;
    }
  }
  throw new Error(`${args.join(" ")} listed no tools: ${(await server.ended).stderr}`);
}

/** The size of all that is in a folder. */
export function folderMiB(folder: string): number {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.reduce((sum, name) => sum + fs.lstatSync(path.join(folder, name)).size, 0) / 2 ** 20;
}
