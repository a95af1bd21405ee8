// Reading and searching documents, beside markitdown and pdftotext.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { finish, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import type { Comparison } from "./comparison.ts";
import { type Figures, wholeRun } from "./measures.ts";
import { interleaved } from "./report.ts";

const PYTHON_PACKAGES = ["markitdown[pdf,docx,xlsx]==0.1.10", "python-docx", "reportlab", "XlsxWriter"];
const MAKER = path.join(import.meta.dirname, "make-documents.py");
// The last word of each document, and a word of just one of the papers.
const LAST = "lighthouse";
const PHOTOS = 30;
const SIZES = { pdf: "a 100-page PDF", docx: "a 100-page docx", xlsx: "a 20,000-row workbook" };

/** Installs markitdown and makes the documents, outside the repository, unless that is done already. */
export function prepare(): { markitdown: string; files: string } {
  const version = createHash("sha256").update(fs.readFileSync(MAKER)).update(PYTHON_PACKAGES.join()).digest("hex");
  const folder = path.join(os.homedir(), ".cache/lyra-bench", `documents-${version.slice(0, 8)}`);
  const [bin, files, done] = [`${folder}/python/bin`, `${folder}/files`, `${folder}/done`];
  if (!fs.existsSync(done)) {
    console.error(`Installing markitdown and making documents in ${folder}`);
    fs.mkdirSync(files, { recursive: true });
    const run = (program: string, ...args: string[]): unknown =>
      execFileSync(program, args, { cwd: files, stdio: ["ignore", 2, 2] });
    run("python3", "-m", "venv", path.dirname(bin));
    run(`${bin}/pip`, "install", "--quiet", ...PYTHON_PACKAGES);
    run(`${bin}/python`, MAKER);
    fs.writeFileSync(done, "");
  }
  return { markitdown: `${bin}/markitdown`, files };
}

/** The peak memory of a process and of its children, added up. Linux only. */
function weigh(pid?: number): () => number {
  const peaks = new Map<string, number>();
  const timer = setInterval(() => {
    try {
      for (const each of [
        `${pid}`,
        ...(fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? []),
      ]) {
        const status = fs.readFileSync(`/proc/${each}/status`, "utf8");
        const peak = /VmHWM:\s*(\d+)/.exec(status)?.[1];
        if (peak) peaks.set(each, Number(peak));
      }
    } catch {
      // It has just ended.
    }
  }, 10);
  return () => {
    clearInterval(timer);
    return peaks.values().reduce((sum, each) => sum + each, 0) / 1024;
  };
}

export async function call(
  sandbox: Sandbox,
  tool: string,
  args: object,
  expected: string,
  ...flags: string[]
): Promise<Figures> {
  const run = sandbox.start([LYRA_BIN, "tool", tool, JSON.stringify(args), ...flags]);
  const weighed = weigh(run.child.pid);
  const { stdout, exited } = await finish(run).finally(weighed);
  assert(stdout.includes(expected), stdout.slice(-500));
  return { time: exited - run.started, peakMiB: weighed() };
}

/** A call for a document's last words, which has to parse all that comes before them. */
async function wholeRead(sandbox: Sandbox, name: string): Promise<() => Promise<Figures>> {
  const past = sandbox.start([LYRA_BIN, "tool", "read_document", JSON.stringify({ path: name, offset: 1e9 })]);
  const { stdout, stderr } = await past.ended;
  const offset = Number(/ends at (\d+)/.exec(stdout + stderr)?.[1]) - 1000;
  return () => call(sandbox, "read_document", { path: name, offset }, LAST);
}

async function peerRead({ workspace }: Sandbox, program: string, ...args: string[]): Promise<{ time: number }> {
  const started = performance.now();
  const text = execFileSync(program, args, { cwd: workspace, maxBuffer: 1 << 28, stdio: "pipe" });
  const time = performance.now() - started;
  assert(text.includes(LAST), `${program} did not read all of ${args[0]}`);
  return { time };
}

export async function documents(sandbox: Sandbox): Promise<Comparison[]> {
  const { markitdown, files } = prepare();
  const rows: Comparison[] = [];
  for (const [ending, what] of Object.entries(SIZES)) {
    const [usual, tenfold] = [`1.${ending}`, `10.${ending}`];
    for (const name of [usual, tenfold]) fs.copyFileSync(path.join(files, name), path.join(sandbox.workspace, name));
    const taken = await interleaved(3, {
      lyra: await wholeRead(sandbox, usual),
      tenfold: await wholeRead(sandbox, tenfold),
      markitdown: () => peerRead(sandbox, markitdown, usual),
      pdftotext: async () => (ending === "pdf" ? peerRead(sandbox, "pdftotext", usual, "-") : {}),
    });
    const peers = { markitdown: taken.markitdown.time, ...(ending === "pdf" && { pdftotext: taken.pdftotext.time }) };
    rows.push(
      {
        measure: `Reading ${what} to its end`,
        unit: " ms",
        lyra: taken.lyra.time,
        peers,
        over: "markitdown",
        goals: { reach: 1 },
      },
      {
        measure: "The same at ten times the size",
        unit: " ms",
        lyra: taken.tenfold.time,
        peers: { "the usual size": taken.lyra.time },
        over: "the usual size",
        goals: { reach: 12 },
      },
      {
        measure: "Its peak memory, in both processes",
        unit: " MiB",
        lyra: taken.tenfold.peakMiB,
        peers: {},
        goals: { reach: 400 },
      },
    );
  }
  return rows;
}

export async function documentSearch(sandbox: Sandbox): Promise<Comparison[]> {
  fs.cpSync(path.join(prepare().files, "papers"), sandbox.workspace, { recursive: true });
  const search = (): Promise<Figures> =>
    call(sandbox, "search_documents", { query: `which paper says ${LAST}` }, "10/500.pdf");
  const first = await search();
  const taken = await interleaved(15, { node: () => wholeRun(sandbox, ["-e", "0"], { weigh: false }), lyra: search });
  const common = { unit: " ms", peers: { "bare Node": taken.node.time }, over: "bare Node" };
  return [
    { ...common, measure: "A first search of 1,000 documents", lyra: first.time },
    { ...common, measure: "A repeated one", lyra: taken.lyra.time, goals: { reach: 3 } },
  ];
}

export async function photo(sandbox: Sandbox): Promise<Comparison[]> {
  fs.copyFileSync(path.join(prepare().files, "photo.jpg"), path.join(sandbox.workspace, "photo.jpg"));
  const { node, lyra } = await interleaved(15, {
    node: () => wholeRun(sandbox, ["-e", "0"], { weigh: false }),
    lyra: () => call(sandbox, "view_image", { path: "photo.jpg" }, "1134x1512"),
  });
  const peers = { "bare Node": node.time };
  return [
    {
      measure: "A 12-megapixel photo, ready for a model",
      unit: " ms",
      lyra: lyra.time,
      peers,
      over: "bare Node",
      goals: { reach: 15 },
    },
  ];
}

/** One launch of the MCP server, which is asked to shrink each photo in turn. */
async function shrinkAll(sandbox: Sandbox, count: number): Promise<Figures> {
  fs.rmSync(path.join(sandbox.workspace, "small"), { recursive: true, force: true });
  const server = sandbox.start([LYRA_BIN, "mcp", "serve", "--approve", "changes", "--workspace", sandbox.workspace]);
  const weighed = weigh(server.child.pid);
  const send = (message: object): boolean =>
    server.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "bench", version: "1" };
  send({ id: 0, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  for await (const line of createInterface(server.child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === undefined) continue;
    if (id === 0) send({ method: "notifications/initialized" });
    else assert(JSON.stringify(result).includes("1200x1600"), line);
    if (id === count) break;
    const args = { path: `${id % PHOTOS}.jpg`, to: `small/${id}.jpg`, max_side: 1600 };
    send({ id: id + 1, method: "tools/call", params: { name: "convert_image", arguments: args } });
  }
  const figures = { time: performance.now() - server.started, peakMiB: weighed() };
  server.child.kill();
  await server.ended;
  assert.equal(fs.readdirSync(path.join(sandbox.workspace, "small")).length, count);
  return figures;
}

export async function shrinkingPhotos(sandbox: Sandbox): Promise<Comparison[]> {
  const names = Array.from({ length: PHOTOS }, (_, index) => `${index}.jpg`);
  for (const name of names)
    fs.copyFileSync(path.join(prepare().files, "photo.jpg"), path.join(sandbox.workspace, name));
  async function mogrify(): Promise<{ time: number }> {
    const started = performance.now();
    const options = ["-path", sandbox.home, "-auto-orient", "-resize", "1600x1600>", "-quality", "85"];
    execFileSync("mogrify", [...options, ...names], { cwd: sandbox.workspace });
    return { time: performance.now() - started };
  }
  const { lyra, peer } = await interleaved(1, { lyra: () => shrinkAll(sandbox, PHOTOS), peer: mogrify });
  const tenfold = await shrinkAll(sandbox, PHOTOS * 10);
  return [
    {
      measure: `Shrinking ${PHOTOS} photos of 12 megapixels`,
      unit: " ms",
      lyra: lyra.time,
      peers: { ImageMagick: peer.time },
      over: "ImageMagick",
      goals: { reach: 2 },
    },
    {
      measure: "Ten times as many",
      unit: " ms",
      lyra: tenfold.time,
      peers: { "the usual number": lyra.time },
      over: "the usual number",
      goals: { reach: 12 },
    },
    {
      measure: "Their peak memory, in both processes",
      unit: " MiB",
      lyra: tenfold.peakMiB,
      peers: {},
      goals: { reach: 400 },
    },
  ];
}
