// How long `lyra run` takes to the first token of a model on this device: with nothing kept, and then again.
import { createInterface } from "node:readline";
import { finish, inSandbox, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import { localVariables } from "./local.ts";

const PROMPTS = ["What is the capital of France?", "What is the capital of Japan?"];
const GOAL = 1 / 4;

const env = await localVariables(process.argv[2]);

async function secondsToFirstToken({ start }: Sandbox, prompt: string): Promise<number> {
  const run = start([LYRA_BIN, "run", "--json", prompt], env);
  let first = Number.NaN;
  createInterface({ input: run.child.stdout }).on("line", (line) => {
    if (["reasoning", "text"].includes(JSON.parse(line).type)) first ||= performance.now();
  });
  await finish(run);
  return (first - run.started) / 1000;
}

await inSandbox(async (sandbox) => {
  const times: number[] = [];
  for (const prompt of PROMPTS) times.push(await secondsToFirstToken(sandbox, prompt));
  const [first = 0, second = 0] = times;
  console.log(`${env.LYRA_MODEL}: first run ${first.toFixed(1)} s, second run ${second.toFixed(1)} s.`);
  console.log(`The second takes ${(second / first).toFixed(2)} of the first. The goal is ${GOAL}.`);
});
