// Real work through the real gate, to confirm on the device what Lyra assumes of shared storage and of its engines.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { joined, LyraError, reasonFor, say, type Text, type ToolResult, told, type Words } from "@lyra/tool-schemas";
import { createFolderSource } from "@lyra/workspace-fs";
import { diagnose, type Finding } from "../../kernel/finding.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { callOptions } from "../../kernel/policy.ts";
import { errorOf } from "../../owner/act.ts";
import { undo } from "../../owner/undo.ts";
import { SAMPLE_SCRIPT, samplePdf, samplePng } from "./samples.ts";
import { openScratch, type Scratch } from "./scratch.ts";

const CHECK_MS = 90_000;
const EVENT_MS = 5000;

/** One check's view of the scratch workspace, which starts empty. */
interface Workbench {
  kernel: Kernel;
  signal: AbortSignal;
  at(name: string): string;
  /** Approves the call, and throws with the tool's name if it fails. */
  call<Content>(tool: string, args: object): Promise<ToolResult & { content: Content }>;
  /** Every file's text, by its path in the workspace. */
  contents(): Record<string, string>;
  /** Undoes the newest change, and throws unless the files are then `before`. */
  undoTo(before: Record<string, string>): Promise<void>;
}

function expectResult(step: string, found: unknown, wanted: unknown): void {
  if (isDeepStrictEqual(found, wanted)) return;
  const [is, should] = [found, wanted].map((value) => JSON.stringify(value));
  throw new LyraError("failed", say`${step} reported success, but gave ${is} instead of ${should}.`);
}

function openWorkbench(kernel: Kernel, signal: AbortSignal): Workbench {
  const { workspace } = kernel.places();
  const at = (name: string): string => path.join(workspace, name);
  const approving = { approve: () => true, signal };
  for (const name of fs.readdirSync(workspace)) fs.rmSync(at(name), { recursive: true });

  function succeeded(result: ToolResult): ToolResult {
    if (result.ok) return result;
    const reason = signal.reason?.name === "TimeoutError" ? say`It took too long.` : reasonFor(errorOf(result));
    throw new LyraError("failed", say`${result.tool} failed: ${reason}`);
  }

  function contents(): Record<string, string> {
    const names = fs.readdirSync(workspace, { recursive: true, encoding: "utf8" }).sort();
    const textOf = (name: string): string => (name.endsWith(".txt") ? fs.readFileSync(at(name), "utf8") : "");
    return Object.fromEntries(names.map((name) => [name, textOf(name)]));
  }

  return {
    kernel,
    signal,
    at,
    contents,
    call: async (tool, args) =>
      succeeded(await kernel.gate().call(tool, args, callOptions(kernel, approving))) as never,
    async undoTo(before) {
      succeeded(await undo(kernel, {}, approving));
      expectResult("undo", contents(), before);
    },
  };
}

function writeNotes({ at }: Workbench): Record<string, string> {
  const notes = { "a.txt": "one", "b.txt": "two", "c.txt": "three" };
  for (const [name, text] of Object.entries(notes)) fs.writeFileSync(at(name), text);
  return notes;
}

/** The properties that undo and folder events adapt to. None of them is a fault. */
function describeFileSystem({ at }: Workbench): Words {
  const old = new Date(2020, 0, 2);
  fs.writeFileSync(at("a.txt"), "one");
  const { ino } = fs.statSync(at("a.txt"));
  fs.renameSync(at("a.txt"), at("b.txt"));
  try {
    fs.utimesSync(at("b.txt"), old, old);
  } catch {
    // The time that is read back shows it.
  }
  const moved = fs.statSync(at("b.txt"));
  return joined(
    [
      say`made in shared storage`,
      fs.existsSync(at("B.TXT")) ? say`ignores letter case` : say`case-sensitive`,
      moved.ino === ino ? say`a rename keeps the inode` : say`a rename changes the inode`,
      moved.mtimeMs === old.getTime() ? say`file times can be set` : say`file times cannot be set`,
    ],
    "; ",
  );
}

async function checkChange(bench: Workbench): Promise<Words> {
  const before = writeNotes(bench);
  await bench.call("change_files", {
    changes: [
      { action: "write", path: "a.txt", content: "changed" },
      { action: "move", from: "b.txt", to: "moved/笔记.txt" },
      { action: "delete", path: "c.txt" },
    ],
  });
  expectResult("change_files", bench.contents(), { "a.txt": "changed", moved: "", "moved/笔记.txt": "two" });
  await bench.undoTo(before);
  return say`replaced, moved and deleted files, and undid it`;
}

async function checkCommand(bench: Workbench): Promise<Words> {
  const before = writeNotes(bench);
  const command = "echo changed > a.txt && mv b.txt d.txt && rm c.txt && echo new > e.txt";
  const { content } = await bench.call<{ exit_code: number; stderr?: string }>("run_command", { command });
  if (content.exit_code !== 0) throw new LyraError("failed", say`${"run_command"} failed: ${content.stderr}`);
  expectResult("run_command", bench.contents(), { "a.txt": "changed\n", "d.txt": "two", "e.txt": "new\n" });
  await bench.undoTo(before);
  return say`changed files from the shell, and undid it`;
}

async function checkScript(bench: Workbench): Promise<Words> {
  const before = writeNotes(bench);
  await bench.call("run_script", { code: SAMPLE_SCRIPT });
  expectResult("run_script", bench.contents(), { ...before, "a.txt": "42", "sums.xlsx": "" });
  await bench.undoTo(before);
  return say`wrote and edited a workbook, and undid it`;
}

async function checkEvents({ kernel, at, signal }: Workbench): Promise<Words> {
  const access = kernel.files();
  const source = createFolderSource({ access, folder: (await access.folder(".")).real, quietMs: 0 });
  const watching = new AbortController();
  let heard = false;
  try {
    source.watch?.(() => (heard = true), watching.signal);
    const { cursor } = await source.check(undefined, signal);
    // The first check reports a change by itself, as it starts the watch.
    heard = false;
    fs.writeFileSync(at("new.txt"), "new");
    for (const end = Date.now() + EVENT_MS; !heard && Date.now() < end; ) await sleep(20, undefined, { signal });
    const { found } = await source.check(cursor, signal);
    const names = found.map(({ item }) => path.basename(String(item)));
    expectResult("rescan", names, ["new.txt"]);
  } finally {
    watching.abort();
  }
  if (heard) return say`a new file is noticed at once`;
  throw new LyraError("failed", say`The system did not report a new file, so tasks that watch a folder start late.`);
}

async function checkPdf({ at, call }: Workbench): Promise<Words> {
  fs.writeFileSync(at("page.pdf"), samplePdf("Sample page"));
  await call("make_pdf", { to: "both.pdf", sources: [{ path: "page.pdf" }, { path: "page.pdf" }] });
  const { content } = await call<{ text: string }>("read_document", { path: "both.pdf" });
  expectResult("read_document", content.text.match(/Sample page/g), ["Sample page", "Sample page"]);
  return say`merged two pages and read their text`;
}

async function checkPhoto({ at, call }: Workbench): Promise<Words> {
  fs.writeFileSync(at("photo.png"), samplePng(2000, 1500));
  await call("convert_image", { path: "photo.png", to: "photo.jpg" });
  const { media } = await call("view_image", { path: "photo.jpg" });
  expectResult(
    "view_image",
    media?.map(({ mime_type }) => mime_type),
    ["image/jpeg"],
  );
  return say`made a 3-megapixel JPEG and scaled it for a model`;
}

const CHECKS: { name: string; run(bench: Workbench): Text | Promise<Text>; optional?: boolean }[] = [
  { name: "Scratch folder", run: describeFileSystem },
  { name: "File change", run: checkChange },
  { name: "Command", run: checkCommand },
  { name: "Script", run: checkScript },
  { name: "Folder events", run: checkEvents, optional: true },
  { name: "PDF", run: checkPdf },
  { name: "Photo", run: checkPhoto },
];

function notTried(status: Finding["status"], reason: Text): Finding {
  return { name: "Scratch folder", status, ...told(say`Changes, commands and scripts were not tried. ${reason}`) };
}

/** Nothing of the owner's is read or changed, and no model is called. */
export async function* scratchChecks(owner: Kernel, stop?: AbortSignal): AsyncGenerator<Finding> {
  if (owner.insideAgent) return yield notTried("warn", say`Run the doctor yourself in a terminal.`);
  let scratch: Scratch;
  try {
    scratch = openScratch(owner, stop);
  } catch (error) {
    // Off a phone, shared storage is only the home folder, and Lyra can work without it.
    return yield notTried(owner.places().termux ? "fail" : "warn", reasonFor(error));
  }
  try {
    for (const { name, run, optional } of CHECKS) {
      scratch.signal.throwIfAborted();
      const signal = AbortSignal.any([scratch.signal, AbortSignal.timeout(CHECK_MS)]);
      const finding = await scratch.during(() => diagnose(name, () => run(openWorkbench(scratch.kernel, signal))));
      yield optional && finding.status === "fail" ? { ...finding, status: "warn" } : finding;
    }
    const cleanUp = await diagnose("Clean-up", () => scratch.close().then(() => ""));
    if (cleanUp.status !== "ok") yield cleanUp;
  } finally {
    await scratch.close().catch(() => {});
  }
}
