import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../../test/scratch.ts";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { setUpFindings } from "../../../test/doctor.ts";
import { phone } from "../../../test/phone.ts";
import type { Lyra } from "../../index.ts";
import { openKernel } from "../../kernel/kernel.ts";
import { files } from "../files/index.ts";
import { web } from "../web/index.ts";
import { hidePaths, hideUnlessHarmless } from "./anonymize.ts";
import type { DoctorFinding } from "./doctor.ts";

const SLOW = { timeout: 180_000 };

/** The findings by name, up to and with `last`. */
async function findingsTo(last: string, lyra: Lyra) {
  const found: Record<string, DoctorFinding> = {};
  for await (const finding of lyra.doctor()) {
    found[finding.name] = finding;
    if (finding.name === last) break;
  }
  return found;
}

const tree = (folder: string) => fs.readdirSync(folder, { recursive: true }).sort();

function programs(scripts: Record<string, string>) {
  const folder = scratch(scripts);
  for (const name of Object.keys(scripts)) fs.chmodSync(path.join(folder, name), 0o755);
  return `${folder}:${process.env.PATH}`;
}

test("the scratch checks pass, and leave the owner's files, undo history and audit log alone", SLOW, async () => {
  const p = phone({ "a.txt": "mine" });
  const model = await scriptedModel([]);
  const lyra = p.open(model.env);
  await lyra.call("write_file", { path: "b.txt", content: "new" }, { approveUpTo: "changes" });
  const state = async () => [tree(p.storage), tree(p.data), await lyra.changes(), [...lyra.audit.rows()]];
  await findingsTo("Workspace", lyra);
  const before = await state();

  const found = await findingsTo("Photo", lyra);
  for (const name of ["Scratch folder", "File change", "Command", "Script", "Folder events", "PDF", "Photo"])
    expect(found[name], found[name]?.message).toMatchObject({ status: "ok", ms: expect.any(Number) });
  expect(await state()).toEqual(before);
  expect(p.text("a.txt")).toBe("mine");
  expect(model.requests).toEqual([]);
});

test.each([
  ["fails", 'echo "mv: Operation not permitted" >&2; exit 1', /^run_command failed: mv: Operation not permitted/],
  ["does nothing", "exit 0", /^run_command reported success, but gave .*"b\.txt"/],
])("a command that %s is named, with the reason", SLOW, async (_, script, reason) => {
  const p = phone();
  const found = await findingsTo("Command", p.open({ PATH: programs({ mv: `#!/bin/sh\n${script}` }) }));
  expect(found.Command).toMatchObject({ status: "fail", anonymous: { message: expect.stringMatching(reason) } });
  expect(tree(p.storage)).toEqual(["Lyra"]);
});

test("storage that reports no events is a warning", SLOW, async () => {
  const watch = vi.spyOn(fs, "watch").mockImplementation(() => {
    throw Object.assign(new Error("no watches left"), { code: "ENOSPC" });
  });
  onTestFinished(() => watch.mockRestore());
  const found = await findingsTo("Folder events", phone().open());
  expect(found["Folder events"]).toMatchObject({ status: "warn", message: expect.stringContaining("start late") });
});

test("missing shared storage is not made, and the report has the phone's versions", async () => {
  const p = phone();
  const getprop = '#!/bin/sh\ncase "$1" in *release) echo 15;; *sdk) echo 35;; *manufacturer) echo Xiaomi;; esac';
  const missing = path.join(p.home, "gone");
  const lyra = p.open({ TERMUX_VERSION: "0.118.3", LYRA_STORAGE_ROOT: missing, PATH: programs({ getprop }) });
  const found = await findingsTo("Scratch folder", lyra);
  expect(found.System?.anonymous.message).toContain("Android 15 (API 35), Xiaomi, Termux 0.118.3");
  expect(found["Scratch folder"]?.status).toBe("fail");
  expect(found["Scratch folder"]?.anonymous.message).toMatch(/not tried\. ENOENT.*<storage>\/<scratch>/);
  expect(fs.existsSync(missing)).toBe(false);
  expect(tree(p.data).join()).not.toContain("doctor");
});

test("a lyra that the agent started approves nothing in a scratch folder either", async () => {
  const found = await findingsTo("Scratch folder", phone().open({ LYRA_INSIDE_AGENT: "1" }));
  expect(found["Scratch folder"]).toMatchObject({ status: "warn", message: expect.stringContaining("not tried") });
});

test("no line of the report has the owner's names, whatever an error quotes", SLOW, async () => {
  const p = phone();
  const said = "meiling@example.org may not read Divorce papers.pdf";
  const model = await scriptedModel([
    (response) => void response.writeHead(401).end(`{"error":{"message":"${said}"}}`),
  ]);
  fs.writeFileSync(path.join(p.home, "start.sh"), `echo ${said}`);
  const shell = { BASH_ENV: path.join(p.home, "start.sh") };
  const failing = `#!/bin/sh\necho ${said}; exit 1`;
  const PATH = programs({ "termux-battery-status": failing, rish: failing, "proot-distro": failing });
  const PREFIX = scratch();
  for (const linux of ["debian", "meiling"])
    fs.mkdirSync(`${PREFIX}/var/lib/proot-distro/installed-rootfs/${linux}`, { recursive: true });
  p.putData("config.json", JSON.stringify({ browserPath: "/opt/meiling/chrome", tools: { meiling: false } }));
  const lyra = p.open({ ...model.env, ...shell, PATH, PREFIX, LYRA_MODEL: "meiling-tuned" });

  const findings = await Array.fromAsync(lyra.doctor());
  const quoting = findings.filter(({ message }) => message.includes("meiling")).map(({ name }) => name);
  expect(quoting).toEqual(expect.arrayContaining(["Model", "Switches", "Termux:API", "Browser"]));
  const report = findings.map(({ anonymous }) => `${anonymous.name}: ${anonymous.message}`).join("\n");
  for (const personal of ["meiling", "Divorce", "127.0.0.1", p.home]) expect(report).not.toContain(personal);
  expect(report).toMatch(/^Model: .*401/m);
  expect(report).toMatch(/^PRoot debian: .*proot-distro login debian$/m);
  expect(report).toMatch(/^Shizuku: .*rish said: <hidden>\. Allow Termux in Shizuku/m);
});

test.each([
  ["lyra.db", "meiling".repeat(999), "Data folder", /^Could not open <data>\/lyra\.db .*move it aside/],
  ["audit.db", "meiling".repeat(999), "Audit log", /^Could not open <data>\/audit\.db .*move it aside/],
  [
    "unsettled/journal.json",
    "{meiling",
    "Data folder",
    /^<data>\/unsettled\/journal\.json is damaged.*Move its folder/,
  ],
  ["config.json", '{"blocklist":"meiling"}', "Settings", /"blocklist" is wrong \(expected array, received string\)/],
])("the report says how to mend a broken %s", async (file, content, name, advice) => {
  const p = phone();
  p.putData(file, content);
  expect((await findingsTo(name, p.open()))[name]?.anonymous.message).toMatch(advice);
});

test("a model that answers passes, and a switch that names nothing is a warning", async () => {
  const p = phone();
  const model = await scriptedModel([]);
  p.putData("config.json", JSON.stringify({ tools: { writefile: false, read_file: false }, families: { web: false } }));
  expect(await setUpFindings({ ...p.env, ...model.env }, [files, web])).toMatchObject([
    { name: "Model", status: "ok" },
    { name: "Background service" },
    { name: "Switches", status: "warn", message: expect.stringContaining("tools.writefile") },
  ]);
});

test("values are hidden by what they are", () => {
  const kernel = openKernel({ env: { HOME: "/home/mei o'ling (x)" }, features: [] });
  const strictly = (value: string) => hideUnlessHarmless(kernel, value);
  for (const kept of ["12", "3.5 GiB", "EACCES", "Chrome/149.0.7827.1"]) expect(strictly(kept)).toBe(kept);
  for (const hidden of ["13800138000", "192.168.1.4", "MEI", "taxes.pdf", "/home/mei o'ling (x)/.lyra/taxes.pdf"])
    expect(strictly(hidden)).toBe("<hidden>");
  expect(strictly("connect ECONNREFUSED nas.local:80")).toBe("<hidden: ECONNREFUSED>");

  const inScratch = "EIO: open '/home/mei o'ling (x)/.lyra-doctor-12.345-0a1b2c3d/Lyra/a.txt'";
  expect(hidePaths(kernel, inScratch)).toBe("EIO: open '<storage>/<scratch>/Lyra/a.txt'");
  expect(hidePaths(kernel, "No module '/opt/mei o'ling/x.js'\nnext")).toBe("No module '<hidden>\nnext");
  expect(hidePaths(kernel, "from file:///home/mei/x.js")).toBe("from <hidden>");
  for (const before of ["无法创建", "a->", "\x1b[1m"])
    expect(hidePaths(kernel, `${before}/home/王美玲/x`)).toBe(`${before}<hidden>`);
  for (const kept of ['gave {"moved/笔记.txt":"two"}', "mv: Input/output error"])
    expect(hidePaths(kernel, kept)).toBe(kept);
});
