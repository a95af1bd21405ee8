// Prints the figures of docs/performance.md. Name parts to run only those. Exits with 1 if a Reach goal is missed.
import os from "node:os";
import { inSandbox } from "../sandbox.ts";
import type { Comparison } from "./comparison.ts";
import { COMPARISON_HEAD, COMPARISONS, comparisonRow, score } from "./goals.ts";
import { GROWTH_HEAD, GROWTHS, growthRows } from "./growth.ts";
import { PEERS } from "./peers.ts";
import { figure, markdownTable } from "./report.ts";

const asked = process.argv.slice(2);
const known = ["goals", ...Object.keys(COMPARISONS), "growth", ...Object.keys(GROWTHS)];
if (!asked.every((name) => known.includes(name))) {
  console.error(`Usage: npm run bench -- [PART...]\nThe parts are ${known.join(", ")}.`);
  process.exit(2);
}

function* chosen<Part>(group: string, parts: Record<string, Part>): Generator<Part> {
  for (const [name, part] of Object.entries(parts)) {
    if (asked.length > 0 && !asked.includes(group) && !asked.includes(name)) continue;
    console.error(`Measuring ${name}`);
    yield part;
  }
}

const machine = [
  `${os.cpus()[0]?.model ?? os.arch()}, ${os.availableParallelism()} cores`,
  `${os.type()} on ${os.arch()}`,
  `load ${figure(os.loadavg()[0] ?? 0, "")} at the start`,
];
const comparisons: Comparison[] = [];
for (const compare of chosen("goals", COMPARISONS)) comparisons.push(...(await inSandbox(compare)));
const growth: string[][] = [];
for (const part of chosen("growth", GROWTHS)) growth.push(...(await growthRows(part)));

const versions = `Node ${process.versions.node}, pi ${PEERS.pi.version}, pi-codemode ${PEERS.codemode.version}, reference server ${PEERS.filesystem.version}`;
console.log(`\n${machine.join(", ")}. ${versions}.`);
if (comparisons.length > 0) console.log(`\n${markdownTable(COMPARISON_HEAD, comparisons.map(comparisonRow))}`);
if (growth.length > 0) console.log(`\n${markdownTable(GROWTH_HEAD, growth)}`);
process.exitCode = comparisons.every((each) => !each.goals || score(each) <= each.goals.reach) ? 0 : 1;
