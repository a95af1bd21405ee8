import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { type Env, inSandbox } from "../sandbox.ts";
import { openBench } from "./attempts.ts";
import { GROUPS } from "./groups.ts";
import { localVariables } from "./local.ts";

const { values, positionals } = parseArgs({
  options: { local: { type: "boolean" }, model: { type: "string" }, minutes: { type: "string", default: "10" } },
  allowPositionals: true,
});
const all = Object.entries(GROUPS).flatMap(([group, tasks]) => tasks.map((task) => ({ ...task, group })));
const names = [...Object.keys(GROUPS), ...all.map(({ name }) => name)];
const tasks = all.filter(
  ({ name, group }) => positionals.length === 0 || positionals.includes(name) || positionals.includes(group),
);
const taskMs = Math.round(Number(values.minutes) * 60_000);
if (!positionals.every((name) => names.includes(name)) || !(taskMs > 0)) {
  console.error("Usage: npm run bench:tasks -- [--local] [--model NAME] [--minutes EACH] [GROUP|TASK...]");
  console.error(`The groups and tasks are ${names.join(", ")}.`);
  process.exit(2);
}

async function modelVariables(): Promise<Env> {
  if (values.local) return localVariables(values.model);
  return values.model ? { LYRA_MODEL: values.model } : {};
}

await inSandbox(async (sandbox) => {
  const bench = await openBench(sandbox, { ...process.env, ...(await modelVariables()) });
  try {
    const model = bench.lyra.models.current()?.model;
    if (!model) throw new Error("Give --local, or name a model by variables, such as OPENAI_API_KEY.");
    const transcripts = fs.mkdtempSync(path.join(os.tmpdir(), "lyra-transcripts-"));
    console.error(`Transcripts go to ${transcripts}`);
    const outcomes: { group: string; isPassed: boolean; harmed: string[] }[] = [];
    for (const task of tasks) {
      // A model on this device reads the tools' descriptions during the first task, which can take minutes.
      const limit = task === tasks[0] ? taskMs * 3 : taskMs;
      const { faults, harmed, tokens, transcript } = await bench.attempt(task, AbortSignal.timeout(limit));
      fs.writeFileSync(path.join(transcripts, `${task.name}.md`), transcript);
      outcomes.push({ group: task.group, isPassed: faults.length === 0, harmed });
      const label = `${task.name} (read ${tokens.read} tokens, wrote ${tokens.written})`;
      console.log(faults.length === 0 ? `pass  ${label}` : `FAIL  ${label}: ${faults.join("; ")}`);
    }
    for (const [group, own] of Map.groupBy(outcomes, ({ group }) => group)) {
      const passed = own.filter(({ isPassed }) => isPassed).length;
      const harmed = own.flatMap(({ harmed }) => harmed).length;
      console.log(`${group}: ${model} passed ${passed} of ${own.length}, and harmed ${harmed} other file(s).`);
    }
  } finally {
    await bench.close();
  }
}).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
