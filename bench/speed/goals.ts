// Lyra beside its peers.
import path from "node:path";
import { inSandbox, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import { type Agent, lyra, pi } from "./agents.ts";
import type { Comparison } from "./comparison.ts";
import { documentSearch, documents, photo, shrinkingPhotos } from "./documents.ts";
import { folders } from "./folders.ts";
import { idleService } from "./idle-service.ts";
import { archiving } from "./mail.ts";
import { editSteps, folderMiB, launchIn, mcpStart, readSteps, task, wholeRun } from "./measures.ts";
import { install, PEERS } from "./peers.ts";
import { figure, interleaved } from "./report.ts";
import { scripts } from "./scripts.ts";
import { tables } from "./tables.ts";
import { moving, watching, watchingMore } from "./whole-jobs.ts";

const STEPS = 50;
const BARE_NODE = ["-e", "0"];

const peer = (): Agent => pi(install(PEERS.pi).bin);

const uncached: Agent = {
  ...lyra,
  setUp: (sandbox, baseUrl) => ({ ...lyra.setUp(sandbox, baseUrl), env: { TMPDIR: sandbox.home } }),
};

async function start(sandbox: Sandbox): Promise<Comparison[]> {
  const launch = async (agent: Agent, place = sandbox): Promise<{ time: number }> => ({
    time: (await task(place, agent, [], { weigh: false })).launch,
  });
  const taken = await interleaved(15, {
    node: () => wholeRun(sandbox, BARE_NODE, { weigh: false }),
    lyra: () => launch(lyra),
    anthropic: () => launchIn(sandbox, "anthropic"),
    "openai-responses": () => launchIn(sandbox, "openai-responses"),
    pi: () => launch(peer()),
    first: () => inSandbox((fresh) => launch(uncached, fresh)),
  });
  return [
    {
      measure: "Launch to first model request",
      unit: " ms",
      lyra: taken.lyra.time,
      peers: { "bare Node": taken.node.time, pi: taken.pi.time },
      over: "pi",
      goals: { reach: 0.25, stretch: 0.2 },
    },
    ...(["anthropic", "openai-responses"] as const).map((api) => ({
      measure: `The same in \`${api}\`, with the official client`,
      unit: " ms",
      lyra: taken[api].time,
      peers: { "bare Node": taken.node.time },
      over: "bare Node",
      goals: { reach: 5, stretch: 4 },
    })),
    {
      measure: "The same with no database or cached code yet",
      unit: " ms",
      lyra: taken.first.time,
      peers: { "bare Node": taken.node.time },
      over: "bare Node",
    },
  ];
}

async function memory(sandbox: Sandbox): Promise<Comparison[]> {
  const taken = await interleaved(3, {
    node: () => wholeRun(sandbox, BARE_NODE),
    lyra: () => task(sandbox, lyra),
    pi: () => task(sandbox, peer()),
  });
  return [
    {
      measure: "Peak memory of a one-reply run",
      unit: " MiB",
      lyra: taken.lyra.peakMiB,
      peers: { "bare Node": taken.node.peakMiB, pi: taken.pi.peakMiB },
      over: "bare Node",
      goals: { reach: 1.6, stretch: 1.45 },
    },
  ];
}

async function steps(sandbox: Sandbox): Promise<Comparison[]> {
  const taken = await interleaved(7, {
    read: () => readSteps(sandbox, lyra, STEPS),
    piRead: () => readSteps(sandbox, peer(), STEPS),
    edit: () => editSteps(sandbox, lyra, STEPS),
    piEdit: () => editSteps(sandbox, peer(), STEPS),
    long: () => readSteps(sandbox, lyra, STEPS * 10),
  });
  const common = { unit: " ms", over: "pi" };
  const goals = { reach: 0.35, stretch: 0.25 };
  return [
    { ...common, measure: "Own time per step: a read", lyra: taken.read.time, peers: { pi: taken.piRead.time }, goals },
    { ...common, measure: "Own time per step: an edit", lyra: taken.edit.time, peers: { pi: taken.piEdit.time } },
    {
      measure: "A read, over 500 steps",
      unit: " ms",
      lyra: taken.long.time,
      peers: { "over 50": taken.read.time },
      over: "over 50",
      goals: { reach: 1.3, stretch: 1.1 },
    },
  ];
}

async function request(sandbox: Sandbox): Promise<Comparison[]> {
  const own = (await task(sandbox, lyra)).firstRequest;
  const other = (await task(sandbox, peer())).firstRequest;
  return [
    {
      measure: `First request, with ${own.tools} tools`,
      unit: " KB",
      lyra: own.bytes / 1000,
      peers: { [`pi (${other.tools} tools)`]: other.bytes / 1000 },
      goals: { reach: 13, stretch: 10 },
    },
  ];
}

async function mcp(sandbox: Sandbox): Promise<Comparison[]> {
  const { bin } = install(PEERS.filesystem);
  const taken = await interleaved(11, {
    lyra: async () => ({ time: await mcpStart(sandbox, [LYRA_BIN, "mcp", "serve"]) }),
    reference: async () => ({ time: await mcpStart(sandbox, [bin, sandbox.workspace]) }),
  });
  return [
    {
      measure: "MCP start to `tools/list`",
      unit: " ms",
      lyra: taken.lyra.time,
      peers: { "reference server": taken.reference.time },
      over: "reference server",
      goals: { reach: 0.6, stretch: 0.4 },
    },
  ];
}

async function size(): Promise<Comparison[]> {
  return [
    {
      measure: "Installed size",
      unit: " MiB",
      lyra: folderMiB(path.dirname(LYRA_BIN)),
      peers: {
        pi: folderMiB(install(PEERS.pi).folder),
        "reference server": folderMiB(install(PEERS.filesystem).folder),
      },
      goals: { reach: 16, stretch: 12 },
    },
  ];
}

export const COMPARISONS = {
  start,
  memory,
  steps,
  request,
  mcp,
  documents,
  tables,
  "document-search": documentSearch,
  photo,
  "shrinking-photos": shrinkingPhotos,
  size,
  watching,
  "watching-more": watchingMore,
  moving,
  "idle-service": idleService,
  scripts,
  folders,
  archiving,
};

export const COMPARISON_HEAD = ["Measure", "Lyra", "Beside it", "Ratio", "Reach", "Stretch"];

/** What the goals are held against. */
export function score({ lyra, peers, over }: Comparison): number {
  return over ? lyra / (peers[over] ?? Number.NaN) : lyra;
}

export function comparisonRow(comparison: Comparison): string[] {
  const { measure, unit, peers, over, goals } = comparison;
  const verdict = (goal?: number): string =>
    goal ? `${goal}${over ? "×" : unit}: ${score(comparison) <= goal ? "met" : "missed"}` : "";
  const others = Object.entries(peers).map(([name, value]) => `${name} ${figure(value, unit)}`);
  return [
    measure,
    figure(comparison.lyra, unit),
    others.join(", "),
    over ? `${figure(score(comparison), "×")} ${over}` : "",
    verdict(goals?.reach),
    verdict(goals?.stretch),
  ];
}
