import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { type Env, inSandbox } from "../sandbox.ts";
import { openBench } from "./attempts.ts";
import { localVariables } from "./local.ts";
import { TASKS } from "./tasks.ts";

const { values, positionals } = parseArgs({
  options: { local: { type: "boolean" }, model: { type: "string" }, minutes: { type: "string", default: "10" } },
  allowPositionals: true,
});
const tasks = TASKS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
const taskMs = Math.round(Number(values.minutes) * 60_000);
if (tasks.length < new Set(positionals).size || !(taskMs > 0)) {
  console.error("Usage: npm run bench:tasks -- [--local] [--model NAME] [--minutes EACH] [TASK...]");
  console.error(`The tasks are ${TASKS.map(({ name }) => name).join(", ")}.`);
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
    let passed = 0;
    for (const task of tasks) {
      // A model on this device reads the tools' descriptions during the first task, which can take minutes.
      const limit = task === tasks[0] ? taskMs * 3 : taskMs;
      const { faults, tokens, transcript } = await bench.attempt(task, AbortSignal.timeout(limit));
      fs.writeFileSync(path.join(transcripts, `${task.name}.md`), transcript);
      if (faults.length === 0) passed++;
      const label = `${task.name} (read ${tokens.read} tokens, wrote ${tokens.written})`;
      console.log(faults.length === 0 ? `pass  ${label}` : `FAIL  ${label}: ${faults.join("; ")}`);
    }
    console.log(`${model} passed ${passed} of ${tasks.length}.`);
  } finally {
    await bench.close();
  }
}).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
