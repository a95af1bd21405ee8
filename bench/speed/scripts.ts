// Scripts beside pi-codemode, whose tools act at once, with no gate, log or undo.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { finish, type Sandbox } from "../sandbox.ts";
import { type Call, lyra } from "./agents.ts";
import type { Comparison } from "./comparison.ts";
import { type Figures, task, writeNotes } from "./measures.ts";
import { installIn, PEERS } from "./peers.ts";
import { interleaved } from "./report.ts";

const FILES = 2000;
const ROWS = 500_000;

const READS = `let length = 0;
  for (let at = 0; at < ${FILES}; at++)
    length += (await tools.read_file({ path: "notes/" + Math.floor(at / 100) + "/" + at + ".txt" })).length;
  return length;`;
const RENAMES = `for (let at = 0; at < ${FILES}; at++)
    await tools.rename_move({ from: "in/" + at + ".jpg", to: "in/photo " + at + ".jpg" });`;
const SUM = `const { rows } = await tools.read_table({ path: "bank.csv" });
  return rows.reduce((sum, row) => sum + row.Amount, 0);`;

/** One step of a run, from the model's reply to the next request, whose result must hold `expected`. */
async function step(sandbox: Sandbox, call: Call, expected: string, weigh = false): Promise<Figures> {
  const { results, ...figures } = await task(sandbox, lyra, [call], { weigh });
  assert(results[0]?.includes(expected), results[0]);
  return figures;
}

export async function scripts(sandbox: Sandbox): Promise<Comparison[]> {
  const entry = path.join(installIn(PEERS.codemode), PEERS.codemode.name, "dist/index.js");
  const own = (code: string, expected: string, weigh = false): Promise<Figures> =>
    step(sandbox, ["run_script", { code, timeout_seconds: 600 }], expected, weigh);
  async function peer(code: string, expected?: number): Promise<{ time: number }> {
    const { stdout } = await finish(sandbox.start([path.join(import.meta.dirname, "codemode.mjs"), entry, code]));
    const { value, time } = JSON.parse(stdout);
    assert.equal(value, expected);
    return { time };
  }
  /** Takes a measure, and gives the files their first names again. */
  async function renaming(measure: Promise<{ time: number }>): Promise<{ time: number }> {
    const taken = await measure;
    const inFolder = (name: string): string => path.join(sandbox.workspace, "in", name);
    for (let at = 0; at < FILES; at++) fs.renameSync(inFolder(`photo ${at}.jpg`), inFolder(`${at}.jpg`));
    return taken;
  }

  const sizes = writeNotes(sandbox, FILES).map((name) => fs.statSync(path.join(sandbox.workspace, name)).size);
  const length = sizes.reduce((sum, size) => sum + size, 0);
  for (let at = 0; at < FILES; at++) sandbox.write(`work/in/${at}.jpg`, `${at}`);
  const lines = Array.from({ length: ROWS }, (_, at) => `2026-03-${10 + (at % 19)},Shop ${at},kind ${at % 8},${at}\n`);
  sandbox.write("work/bank.csv", `Date,Payee,Category,Amount\n${lines.join("")}`);
  const changes = [{ action: "move", from: "in", glob: "*", to: "in/photo {name}" }];

  const empty = await interleaved(11, {
    lyra: () => own("return 4242", "4242"),
    step: () => step(sandbox, ["get_file_info", { path: "bank.csv" }], "bank.csv"),
    peer: () => peer("return 4242", 4242),
  });
  const many = await interleaved(5, {
    reads: () => own(READS, `${length}`),
    peerReads: () => peer(READS, length),
    renames: () => renaming(own(RENAMES, "Moved 2,000 files")),
    peerRenames: () => renaming(peer(RENAMES)),
    changeFiles: () => renaming(step(sandbox, ["change_files", { changes }], "Moved 2,000 files")),
  });
  const sum = await interleaved(1, { lyra: () => own(SUM, `${(ROWS * (ROWS - 1)) / 2}`, true) });
  return [
    {
      measure: "An empty script, less a step with none",
      unit: " ms",
      lyra: empty.lyra.time - empty.step.time,
      peers: { "pi-codemode": empty.peer.time },
      over: "pi-codemode",
      goals: { reach: 1 },
    },
    {
      measure: "A script that reads 2,000 files",
      unit: " ms",
      lyra: many.reads.time,
      peers: { "pi-codemode": many.peerReads.time },
      over: "pi-codemode",
      goals: { reach: 3 },
    },
    {
      measure: "A script that renames 2,000 files",
      unit: " ms",
      lyra: many.renames.time,
      peers: { "`change_files`": many.changeFiles.time, "pi-codemode": many.peerRenames.time },
      over: "`change_files`",
      goals: { reach: 2 },
    },
    {
      measure: "Peak memory of a script that sums 500,000 rows",
      unit: " MiB",
      lyra: sum.lyra.peakMiB,
      peers: {},
      goals: { reach: 400 },
    },
  ];
}
