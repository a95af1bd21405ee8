// Kills `copy_folder` on its way from or to a server, and calls it again.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PROTOCOLS, type Protocol, withFileServer } from "../file-server.ts";
import { finish, inSandbox, LYRA_BIN, type Sandbox } from "../sandbox.ts";

const FILES = 40;
/** The end of a part is fetched again, to see that the file is still the same. */
const OVERLAP = 16 * 1024;
const DATE = new Date("2024-05-06T12:00:00Z");
const TEMPORARY = /(^|\/)(\.lyra-[^/]*\.tmp(\/|$)|lyra-\w+\.upload$)/;

type Files = Map<string, Buffer>;

function namesIn(folder: string): string[] {
  try {
    const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
    return entries.filter((one) => one.isFile()).map((one) => path.relative(folder, `${one.parentPath}/${one.name}`));
  } catch {
    // It is not made yet, or a temporary folder went while it was listed.
    return [];
  }
}

function write(file: string, bytes: Buffer): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, bytes);
  fs.utimesSync(file, DATE, DATE);
}

/** Zeroes at the source all that these folders hold of each file, whole or in part, so that a second transfer shows. */
function spoilWhatArrived(files: Files, source: string, folders: string[]): void {
  const arrived = folders.flatMap((folder) =>
    namesIn(folder)
      .filter((name) => !TEMPORARY.test(name))
      .map((name) =>
        fs.readFileSync(path.join(folder, name)).subarray(0, name.endsWith(".part") ? -OVERLAP : undefined),
      ),
  );
  for (const [name, bytes] of files) {
    const held = arrived.find((one) => one.length > 16 && one.equals(bytes.subarray(0, one.length)));
    if (held) write(path.join(source, name), Buffer.from(bytes).fill(0, 0, held.length));
  }
}

function expectWhole(files: Files, folder: string, names: string[]): void {
  for (const name of names)
    assert(files.get(name)?.equals(fs.readFileSync(path.join(folder, name))), `${name} is not the file that was sent.`);
}

/** `share` is how many of the files have begun to arrive. Past 1, the kill waits until a fetch puts them in place. */
async function killAt(sandbox: Sandbox, direction: "fetch" | "upload", share: number): Promise<void> {
  const served = path.join(sandbox.home, "served", direction);
  const local = path.join(sandbox.workspace, direction);
  const waiting = path.join(sandbox.home, ".lyra/transfers");
  const isFetch = direction === "fetch";
  const [source, destination] = isFetch ? [served, local] : [local, served];
  const files: Files = new Map();
  for (let at = 0; at < FILES; at++) files.set(`${at % 3}/${at}.bin`, randomBytes(at % 10 === 3 ? 3 << 20 : 5000));
  for (const [name, bytes] of files) write(path.join(source, name), bytes);
  const sides = isFetch ? { from: "nas:fetch", to: "fetch" } : { from: "upload", to: "nas:upload" };
  const command = [LYRA_BIN, "tool", "copy_folder", JSON.stringify(sides), "--yes"];

  const { child, ended } = sandbox.start(command);
  const isDue = (): boolean =>
    isFetch && share > 1
      ? namesIn(sandbox.workspace).length > 0
      : namesIn(isFetch ? waiting : destination).length > Math.min(share, 0.95) * FILES;
  while (child.exitCode === null && !isDue()) await sleep(1);
  child.kill("SIGKILL");
  const { code, stderr } = await ended;
  assert(!code, `The copy failed before it was killed: ${stderr}`);

  const named = namesIn(destination).filter((name) => !TEMPORARY.test(name));
  expectWhole(files, destination, named);
  spoilWhatArrived(files, source, isFetch ? [waiting, destination] : [destination]);
  await finish(sandbox.start(command));
  assert.deepEqual(
    namesIn(destination).sort(),
    [...files.keys()].sort(),
    "A file is missing, or a temporary one left.",
  );
  expectWhole(files, destination, [...files.keys()]);
  await finish(sandbox.start([LYRA_BIN, "audit", "--verify"]));
  if (!isFetch) return;
  assert.deepEqual(namesIn(waiting), [], "Downloads were left in the data folder.");
  // The killed run has a record of its own if it had put anything in place.
  for (let undos = 0; undos < 2 && fs.existsSync(local); undos++)
    await finish(sandbox.start([LYRA_BIN, "undo", "--yes"]));
  assert.deepEqual(fs.readdirSync(sandbox.workspace), [], "Undo did not take the folder back.");
}

/** Kills a fetch and an upload `count` times, over each protocol in turn. Throws unless the next call finishes the job. */
export async function killTransfers(count: number, random: () => number): Promise<void> {
  const protocols = Object.keys(PROTOCOLS) as Protocol[];
  for (let kill = 0; kill < count; kill++) {
    const protocol = protocols[kill % protocols.length] as Protocol;
    const share = random() * 1.3;
    await inSandbox((sandbox) =>
      withFileServer(sandbox, protocol, ["--dir-cache-time=1ms"], async () => {
        await killAt(sandbox, "fetch", share);
        await killAt(sandbox, "upload", share / 1.3);
      }),
    ).catch((cause: unknown) => {
      throw new Error(`Kill ${kill + 1} of a transfer, over ${protocol} at ${share.toFixed(2)}, did harm.`, { cause });
    });
  }
}
