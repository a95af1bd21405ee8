// Does each whole job with a scripted model and real files, and reports what it took.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { estimateTokens } from "../../packages/agent-core/src/tokens.ts";
import { openLyra } from "../../packages/runtime/src/index.ts";
import { type Reply, scriptedModel } from "../../test/scripted-model.ts";
import { inSandbox, type Sandbox } from "../sandbox.ts";
import { markdownTable } from "../speed/report.ts";
import { type Device, JOBS, type Job, readReceipt } from "./jobs.ts";

const MOST_REQUESTS = 4;
const MOST_TOKENS = 25_000;

/** Every path below a folder, with each file's content. */
function snapshot(folder: string): Record<string, string> {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const file = path.join(entry.parentPath, entry.name);
    return [file, entry.isFile() ? fs.readFileSync(file, "base64") : "folder"];
  });
  return Object.fromEntries(entries);
}

async function measure(job: Job, { home, env }: Sandbox): Promise<{ row: string[]; met: boolean }> {
  const storage = path.join(home, "storage");
  const workspace = path.join(storage, "Lyra");
  fs.mkdirSync(workspace, { recursive: true });
  const turns: Reply[] = [
    job.families.map((family) => ["load_tools", { family }]),
    [["run_script", { code: job.code }]],
  ];
  const reply: Reply = (_, body) => (body.tools ? (turns.shift() ?? "Done.") : readReceipt(JSON.stringify(body)));
  const model = await scriptedModel(Array(100).fill(reply));
  const lyra = openLyra({ env: { ...env, ...model.env, LYRA_STORAGE_ROOT: storage }, workspace });
  const device: Device = {
    write(name, content, modified) {
      const file = path.join(storage, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content);
      if (modified) fs.utimesSync(file, modified, modified);
    },
    list: (folder) => fs.readdirSync(path.join(storage, folder)).sort(),
    async tool(name, args) {
      const { ok, error, content } = await lyra.call(name, args, { approveUpTo: "changes" });
      assert(ok, error);
      return content as never;
    },
  };
  try {
    await job.setUp(device);
    const start = snapshot(storage);
    const risks: string[] = [];
    for await (const event of lyra.session({ approve: ({ risk }) => risks.push(risk) > 0 }).run(job.prompt)) {
      if (event.type === "error") assert.fail(event.message);
      if (event.type === "tool_result") assert(event.result.ok, event.result.error);
    }
    await job.check(device);
    await lyra.undo({}, { approveUpTo: "changes" });
    const restored = isDeepStrictEqual(snapshot(storage), start);
    const requests = model.requests.filter(({ tools }) => tools);
    const tokens = requests.reduce((total, body) => total + estimateTokens(JSON.stringify(body)), 0);
    const reads = risks.filter((risk) => risk === "sensitive").length;
    const changes = risks.length - reads;
    const counts = [requests.length, tokens, model.requests.length - requests.length, reads, changes];
    return {
      row: [job.name, ...counts.map((count) => count.toLocaleString("en")), restored ? "yes" : "no"],
      met: requests.length <= MOST_REQUESTS && tokens <= MOST_TOKENS && reads <= 1 && changes === 1 && restored,
    };
  } finally {
    model.close();
    await lyra.close();
  }
}

const rows: string[][] = [];
for (const job of JOBS.filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
  const { row, met } = await inSandbox((sandbox) => measure(job, sandbox));
  rows.push(row);
  if (!met) process.exitCode = 1;
}
const head = ["Job", "Requests", "Tokens", "`ask_model`", "Cards to read", "Cards to change", "One undo restores"];
console.log(markdownTable(head, rows));
