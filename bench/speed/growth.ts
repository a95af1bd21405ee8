// Lyra alone, at a usual size and at ten times it.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { Readable } from "node:stream";
import { inSandbox, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import { type Call, lyra } from "./agents.ts";
import { type Figures, readSteps, task, wholeRun, writeNotes } from "./measures.ts";
import { storeAuditRows, storeConversations } from "./past.ts";
import { figure, interleaved } from "./report.ts";

const MB = 1_000_000;

type Measure = (sandbox: Sandbox, size: number) => Promise<Figures>;

export interface Growth {
  what: string;
  usual: number;
  rounds: number;
  prepare?(sandbox: Sandbox, size: number): unknown;
  /** By what they time. */
  measures: Record<string, Measure>;
}

async function launch(sandbox: Sandbox): Promise<Figures> {
  const { launch: time, peakMiB } = await task(sandbox, lyra);
  return { time, peakMiB };
}

/** Has the model make one call, whose result must match `expected`. */
async function oneCall(sandbox: Sandbox, call: Call, expected: RegExp): Promise<Figures> {
  const run = await task(sandbox, lyra, [call]);
  assert.match(run.results.join(), expected);
  return run;
}

async function download(sandbox: Sandbox, megabytes: number): Promise<Figures> {
  const server = http.createServer((_request, response) => {
    response.setHeader("content-length", megabytes * MB);
    Readable.from(Array(megabytes).fill(Buffer.alloc(MB, "x"))).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/large.bin`;
  const figures = await oneCall(sandbox, ["download_file", { url, path: "large.bin" }], /large\.bin/);
  const file = path.join(sandbox.workspace, "large.bin");
  assert.equal(fs.statSync(file).size, megabytes * MB);
  fs.rmSync(file);
  server.close();
  return figures;
}

export const GROWTHS: Record<string, Growth> = {
  conversation: {
    what: "steps in a conversation",
    usual: 50,
    rounds: 3,
    measures: { "a step": (sandbox, steps) => readSteps(sandbox, lyra, steps) },
  },
  history: {
    what: "stored conversations",
    usual: 300,
    rounds: 7,
    prepare: storeConversations,
    measures: {
      launch,
      "`lyra history search`": (sandbox) => wholeRun(sandbox, [LYRA_BIN, "history", "search", "lighthouse"]),
    },
  },
  audit: {
    what: "audit rows",
    usual: 10_000,
    rounds: 5,
    prepare: storeAuditRows,
    measures: {
      "launch and one read": async (sandbox) => {
        const { launch, time, peakMiB } = await task(sandbox, lyra, writeNotes(sandbox, 1).map(lyra.read));
        return { time: launch + time, peakMiB };
      },
      "`lyra audit --verify`": (sandbox) => wholeRun(sandbox, [LYRA_BIN, "audit", "--verify"]),
    },
  },
  search: {
    what: "files searched",
    usual: 2000,
    rounds: 3,
    prepare: writeNotes,
    measures: {
      "`search_text`": (sandbox, files) =>
        oneCall(sandbox, ["search_text", { query: `Draft ${files - 1}.` }], RegExp(`/${files - 1}\\.txt`)),
    },
  },
  output: {
    what: "MB of command output",
    usual: 20,
    rounds: 3,
    measures: {
      "`run_command`": (sandbox, megabytes) => {
        const command = `yes "One more line of a long and noisy build" | head -c ${megabytes * MB}; echo End $((6 * 7))`;
        return oneCall(sandbox, ["run_command", { command }], /End 42/);
      },
    },
  },
  download: { what: "MB downloaded", usual: 20, rounds: 3, measures: { "`download_file`": download } },
};

export const GROWTH_HEAD = ["Size", "Timed", "Time", "Peak memory"];

export function growthRows({ what, usual, rounds, prepare, measures }: Growth): Promise<string[][]> {
  const tenfold = 10 * usual;
  const change = (from: number, to: number, unit: string): string => `${figure(from, "")} → ${figure(to, unit)}`;
  return inSandbox((small) =>
    inSandbox(async (large) => {
      await prepare?.(small, usual);
      await prepare?.(large, tenfold);
      const rows: string[][] = [];
      for (const [timed, measure] of Object.entries(measures)) {
        const { from, to } = await interleaved(rounds, {
          from: () => measure(small, usual),
          to: () => measure(large, tenfold),
        });
        const sizes = change(usual, tenfold, ` ${what}`);
        rows.push([sizes, timed, change(from.time, to.time, " ms"), change(from.peakMiB, to.peakMiB, " MiB")]);
      }
      return rows;
    }),
  );
}
