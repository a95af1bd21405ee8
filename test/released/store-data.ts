// Has a built checkout store one of everything, and keeps its data folder and a backup in `test/released/VERSION/`.
// Usage: node --conditions=lyra-source test/released/store-data.ts CHECKOUT VERSION
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { scriptedModel } from "../scripted-model.ts";

const [checkout, version] = [path.resolve(process.argv[2]!), process.argv[3]!];
// Stored paths are absolute, so they are the same made-up ones on every machine.
const home = "/tmp/phone";
const [workspace, out] = [`${home}/Lyra`, path.join(import.meta.dirname, version)];
const env = { PATH: process.env.PATH, HOME: home, LYRA_WORKSPACE: workspace, TZ: "UTC" };
fs.mkdirSync(home);
const files = {
  "a.txt": "one\n",
  "old.txt": "kept\n",
  "photos/1.txt": "first\n",
  "photos/2.txt": "second\n",
  "by-command.txt": "before the command\n",
  // Too large to be kept under its hash.
  "large.bin": "\0".repeat(17 * 2 ** 20),
  "site/index.html": "<p>hello",
  "plants/SKILL.md": "---\nname: plants\ndescription: Water the ferns\n---\nWeekly.\n",
};
for (const [name, text] of Object.entries(files)) {
  fs.mkdirSync(path.dirname(`${workspace}/${name}`), { recursive: true });
  fs.writeFileSync(`${workspace}/${name}`, text);
}

function lyra(args: string[], input = "") {
  const running = promisify(execFile)(process.execPath, [`${checkout}/apps/cli/dist/lyra.js`, ...args], { env });
  running.child.stdin!.end(input);
  return running;
}
const tool = (name: string, args: object) => lyra(["tool", name, JSON.stringify(args), "--yes", "--json"]);

/** Just enough of a WebDAV server and of an MCP server to be added. */
const remote = http.createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString();
  if (request.method === "PROPFIND") {
    const folder =
      "<propstat><prop><resourcetype><collection/></resourcetype></prop><status>HTTP/1.1 200 OK</status></propstat>";
    return response
      .writeHead(207)
      .end(`<multistatus xmlns="DAV:"><response><href>/</href>${folder}</response></multistatus>`);
  }
  const { id, params } = JSON.parse(body || "{}");
  if (id === undefined) return response.writeHead(body ? 202 : 405).end();
  const result = params?.protocolVersion
    ? { ...params, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } }
    : { tools: [{ name: "jot", inputSchema: { type: "object" } }] };
  response.setHeader("content-type", "application/json").end(JSON.stringify({ jsonrpc: "2.0", id, result }));
});
await once(remote.listen(0, "127.0.0.1").unref(), "listening");
const address = `127.0.0.1:${(remote.address() as { port: number }).port}`;
const model = await scriptedModel([
  "ready",
  [["edit_file", { path: "a.txt", old_content: "one", new_content: "two" }]],
  "改好了 walrus",
  "a reply that is rewound",
  (response) => void response.writeHead(400).end('{"error":{"message":"out of marzipan"}}'),
  [["run_command", { command: "echo waited > waited.txt" }]],
  [["ask_user", { question: "Which shelf?" }]],
]);

try {
  await lyra(["models", "add", "home", "--url", model.url, "--model", "scripted", "--key-stdin"], "stored-model-key");
  await lyra(["accounts", "add", "cloud", `dav://me@${address}/`, "--password-stdin", "--yes"], "stored-password");
  await lyra(["mcp", "add", "notes", `http://${address}/mcp`, "--header", "Authorization: Bearer stored-mcp-key"]);
  await lyra(["mcp", "test", "notes"]);
  await lyra(["skills", "add", `${workspace}/plants`]);
  await tool("manage_scripts", { action: "save", name: "sum", description: "Adds.", code: "return 1 + 2;" });
  await lyra(["blocklist", "add", "ads.example"]);
  await lyra(["tools", "disable", "web_search"]);
  await tool("get_current_time", {});
  await tool("search_documents", { query: "second" });
  await sleep(10);
  const archiveBefore = new Date();
  await lyra(["run", "--yes", "修改文件 please"]);
  await lyra(["run", "--continue", "a turn to rewind"]);
  await lyra(["run", "a run that fails"]).catch(() => {});
  await tool("change_files", { changes: [{ action: "move", from: "photos", glob: "*", to: "album/" }] });
  await tool("run_command", { command: "echo after the command > by-command.txt" });
  await tool("delete_file_or_folder", { path: "large.bin" });
  await tool("delete_file_or_folder", { path: "old.txt" });
  await tool("run_command", { command: "echo from the job; exit 3", background: true });
  const rent = { title: "Rent", prompt: "Pay", schedule_type: "once", run_at: "2099-01-02 09:00" };
  await tool("manage_scheduled_tasks", { action: "create", ...rent });
  const weekly = { action: "create", prompt: "Go", schedule_type: "weekly", hour: 7 };
  await tool("manage_scheduled_tasks", { ...weekly, title: "Bins", day_of_week: 3 });
  await tool("manage_scheduled_tasks", { ...weekly, title: "Gym", days_of_week: [1, 5] });
  await tool("manage_scripts", { action: "save", name: "count", code: "return input.new.length" });
  const event = { script: "count", when: { folder: "photos" }, allow: { email_to: ["me@example.com"] } };
  await tool("manage_scheduled_tasks", { action: "create", title: "Photos", ...event });
  await lyra(["backup", "auto", "weekly", `${home}/Backups`]);
  await lyra(["backup", "auto", "now"]);
  await lyra(["tools", "enable", "server"]);
  await tool("manage_mini_server", { action: "start", root: "site", port: 18443, protocol: "https" });
  await tool("manage_mini_server", { action: "stop" });
  await lyra(["service", "stop"]);

  // These need a person's answer, a browser, a provider or a phone's screen.
  const runtime = (file: string) => import(`${checkout}/packages/runtime/src/${file}`);
  const { openLyra } = await runtime("index.ts");
  const core = {
    dataPath: (name = "") => path.join(home, ".lyra", name),
    database: () => ({ transaction: (work: () => void) => work() }),
  };
  const signIn = { cookies: [{ name: "session", value: "stored-cookie", domain: "shop.example" }], storage: {} };
  (await runtime("features/browser/sign-ins.ts")).signInStore(core).set("shop.example", signIn);
  const noted = { baseUrl: "https://models.example/v1", model: "noted" };
  (await runtime("kernel/models/notes.ts")).openNotes(core).renew(noted, { contextWindow: 12_345 });
  const screens = await import(`${checkout}/packages/command-channels/src/device/sessions.ts`);
  screens.openSession({ dataFolder: `${home}/.lyra` }, 30);
  const opened = openLyra({ env });
  await opened.call("save_memory", { content: "Likes oat milk" }, { approve: () => true });
  const always = () => ({ approved: true, remember: "always" });
  await opened.call("write_file", { path: "notes/b.txt", content: "new\n" }, { approve: always });
  await opened.call("run_command", { command: "cp a.txt copy.txt" }, { approve: always });
  await opened.undo({}, { approve: () => true });
  await opened.rewind(opened.history.search("rewind")[0].conversation_id);
  await opened.audit.archive(archiveBefore);
  (await opened.appTokens()).add("stored-app-token-0123456789abcdefghijklmnop");
  await lyra(["backup", "export", `${workspace}/all.zip`, "--passphrase-stdin", "--yes"], "a long passphrase");
  void Array.fromAsync(opened.session({ approve: () => new Promise(() => {}) }).run("Wait for me"));
  while (opened.approvals.list().length === 0) await sleep(50);
  const asking = opened.session({ ask: () => new Promise(() => {}) });
  void Array.fromAsync(asking.run("Ask me"));
  while (opened.questions.list().length === 0) await sleep(50);
  asking.send("sent meanwhile");

  // Taken while these wait, as after a kill: with rows still in SQLite's log.
  fs.mkdirSync(out, { recursive: true });
  fs.copyFileSync(`${workspace}/all.zip`, `${out}/backup.zip`);
  const anonymous = ["--owner=0", "--group=0", "--numeric-owner", "--format=pax", "--exclude=*-shm"];
  execFileSync("tar", [...anonymous, "-czf", `${out}/home.tar.gz`, "-C", home, ".lyra", "Lyra", "Backups"]);
} finally {
  await lyra(["service", "stop"]);
  fs.rmSync(home, { recursive: true });
}
process.exit();
