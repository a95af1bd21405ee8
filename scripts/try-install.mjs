// Installs what is committed, in each way that the docs give, outside the checkout, and uses it.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { pdf } from "../packages/documents/test/pdf.ts";
import { scriptedModel } from "../test/scripted-model.ts";
import { root } from "./set-up.mjs";

const temporary = fs.mkdtempSync(path.join(os.tmpdir(), "lyra-install-"));
process.on("exit", () => fs.rmSync(temporary, { recursive: true, force: true }));
// As in a person's own shell: nothing from the `npm run` that started this script.
const shellEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_|^INIT_CWD$/.test(name)));

function folder(name) {
  fs.mkdirSync(path.join(temporary, name), { recursive: true });
  return path.join(temporary, name);
}

async function run(command, args, { input = "", ...options } = {}) {
  const running = promisify(execFile)(command, args, { cwd: temporary, env: shellEnv, maxBuffer: 2 ** 26, ...options });
  running.child.stdin.end(input);
  const { stdout } = await running.catch((error) => assert.fail(`${error.message}\n${error.stdout}`));
  return stdout;
}

/** Starts a server, and gives `use` the first line of its output that matches. */
async function withServer([command, ...args], { input = "", ...options }, wanted, use) {
  const child = spawn(command, args, { ...options, stdio: ["pipe", "pipe", "inherit"], timeout: 60_000 });
  child.stdin.write(input);
  try {
    for await (const line of createInterface(child.stdout)) if (wanted.test(line)) return await use(line);
    assert.fail(`${command} ${args.join(" ")} ended without printing ${wanted}`);
  } finally {
    if (child.kill()) await once(child, "exit");
  }
}

async function useLyra(prefix) {
  const bin = (name) => path.join(prefix, "bin", name);
  const model = await scriptedModel([[["write_file", { path: "a.txt", content: "hello" }]]]);
  const options = {
    cwd: folder(`${path.basename(prefix)}-work`),
    env: { PATH: shellEnv.PATH, HOME: prefix, ...model.env },
  };
  await run(bin("lyra"), ["run", "--yes", "write a note"], options);
  assert.equal(fs.readFileSync(path.join(options.cwd, "a.txt"), "utf8"), "hello");

  const tool = (name, args) => run(bin("lyra"), ["tool", name, JSON.stringify(args), "--yes"], options);
  const downloads = folder(`${path.basename(options.cwd)}/Download`);
  fs.writeFileSync(path.join(downloads, "lease.pdf"), pdf("", ["The rent is due"]));
  fs.utimesSync(path.join(downloads, "lease.pdf"), new Date(2026, 2, 8), new Date(2026, 2, 8));
  assert.match(await tool("read_document", { path: "Download/lease.pdf" }), /The rent is due/);
  await tool("change_files", {
    changes: [{ action: "move", from: "Download", glob: "*", to: "Download/{year}-{month}/" }],
  });
  assert.deepEqual(fs.readdirSync(path.join(downloads, "2026-03")), ["lease.pdf"]);
  await run(bin("lyra"), ["undo", "--yes"], options);
  assert.deepEqual(fs.readdirSync(downloads), ["lease.pdf"]);

  // The script engine, the document worker and the formula engine are each loaded from a file of their own.
  const rows = [
    ["Item", "Cost"],
    ["Tea", 2],
    ["Milk", 3],
    ["Total", { formula: "SUM(B2:B3)" }],
  ];
  await tool("write_document", { path: "costs.xlsx", sheets: [{ name: "Costs", rows }] });
  const workbook = () => fs.readFileSync(path.join(options.cwd, "costs.xlsx"));
  const before = workbook();
  await tool("run_script", {
    code: `const { rows } = await tools.read_table({ path: "costs.xlsx" });
      await tools.edit_document({ path: "costs.xlsx", cells: [{ at: "B2", rows: [[rows[0].Cost * 20]] }] });`,
  });
  assert.match(await tool("read_document", { path: "costs.xlsx" }), /Tea\D+40\b.*Milk\D+3\b.*Total\D+43\b/s);
  await run(bin("lyra"), ["undo", "--yes"], options);
  assert.deepEqual(workbook(), before);

  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "try-install", version: "1" } };
  const input = [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "read_file", arguments: { path: "a.txt" } } },
  ].reduce((lines, message) => `${lines}${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`, "");
  for (const command of [[bin("lyra"), "mcp", "serve"], [bin("lyra-mcp")]]) {
    await withServer(command, { ...options, input }, /"id":2/, (line) =>
      assert.equal(JSON.parse(line).result.structuredContent.content, "hello"),
    );
  }

  await withServer([bin("lyra"), "serve", "--no-open", "--port", "0"], options, /http:\S+/, async (line) => {
    const url = /http:\S+/.exec(line)[0];
    const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())[1];
    assert.equal((await fetch(new URL(script, url))).status, 200);
  });
}

async function fromTarball() {
  const destination = folder("tarball");
  await run("npm", ["pack", "--pack-destination", destination], { cwd: root });
  const prefix = folder("from-tarball");
  // A phone has no compiler, so the tarball must need no download and no install script.
  await run("npm", ["install", "-g", "--offline", "--ignore-scripts", "--prefix", prefix, ...tarballsIn(destination)]);
  const files = fs.readdirSync(path.join(prefix, "lib"), { recursive: true });
  assert.deepEqual(
    files.filter((name) => name.endsWith(".node")),
    [],
  );
  await useLyra(prefix);
}

async function fromGit() {
  const prefix = folder("from-git");
  const allowGit = Number.parseInt(await run("npm", ["--version"]), 10) >= 12 ? ["--allow-git=all"] : [];
  await run("npm", ["install", "-g", "--prefix", prefix, ...allowGit, `git+file://${root}`]);
  await useLyra(prefix);
}

const tarballsIn = (where) => fs.readdirSync(where).map((name) => path.join(where, name));

async function libraries() {
  const destination = folder("libraries");
  await run(
    "pnpm",
    [
      "-r",
      "--filter",
      "./packages/*",
      "--filter",
      "!@lyra/platform",
      "--filter",
      "@lyra/mcp-server",
      "pack",
      "--pack-destination",
      destination,
    ],
    { cwd: root },
  );
  for (const tarball of tarballsIn(destination)) {
    await run("publint", ["--strict", tarball]);
    await run("attw", ["--profile", "esm-only", tarball]);
  }

  const cwd = folder("project");
  fs.writeFileSync(path.join(cwd, "package.json"), '{ "private": true, "type": "module" }');
  await run("npm", ["install", "--ignore-scripts", "@types/node@22", ...tarballsIn(destination)], { cwd });
  const entryPoints = fs.readdirSync(path.join(root, "packages")).flatMap((name) => {
    const { exports, private: unpublished } = JSON.parse(
      fs.readFileSync(path.join(root, "packages", name, "package.json"), "utf8"),
    );
    if (unpublished) return [];
    return Object.keys(exports).map((entry) => path.posix.join("@lyra", name, entry.replace("*", "files")));
  });
  fs.writeFileSync(
    path.join(cwd, "all.ts"),
    entryPoints.map((name, at) => `export * as m${at} from "${name}";\n`).join(""),
  );
  for (const name of ["confirm.ts", "file-tools.ts", "own-agent.ts"])
    fs.copyFileSync(path.join(root, "examples", name), path.join(cwd, name));
  const strictly = ["--strict", "--module", "nodenext", "--types", "node", "--allowImportingTsExtensions", "--noEmit"];
  await run("tsc", [...strictly, "all.ts", "file-tools.ts", "own-agent.ts"], { cwd });
  await run(process.execPath, ["all.ts"], { cwd });
  fs.writeFileSync(path.join(folder("project/notes"), "a.md"), "x");
  assert.equal(await run(process.execPath, ["file-tools.ts"], { cwd, input: "y\n" }), "Changed.\n");

  // With `CI`, a server that is missing fails the test, which would otherwise skip.
  await run("vitest", ["run", "test/every-tool"], { cwd: root, env: { ...shellEnv, CI: "true", LYRA_PROJECT: cwd } });
}

for (const check of [fromTarball, fromGit, libraries]) {
  await check();
  console.log(`${check.name}: ok`);
}
