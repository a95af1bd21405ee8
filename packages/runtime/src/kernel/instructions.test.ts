import fs from "node:fs";
import { expect, test } from "vitest";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { collect, phone } from "../../test/phone.ts";

const yes = { approveUpTo: "changes" } as const;

/** The last message of each request. */
async function heard(p: ReturnType<typeof phone>, replies: Reply[]) {
  const model = await scriptedModel(replies);
  await collect(p.open(model.env).session(yes).run("go"));
  return {
    system: model.requests[0].messages[0].content,
    results: model.requests.slice(1).map(({ messages }) => messages.at(-1).content),
  };
}

test("a subfolder's AGENTS.md comes once, with the first work there, and never through a link", async () => {
  const p = phone({ "app/AGENTS.md": "Use tabs.", "app/src/a": "a", "app/b": "b", "../Other/AGENTS.md": "private" });
  fs.symlinkSync(`${p.storage}/Other`, p.at("link"));
  const { system, results } = await heard(p, [
    [["read_file", { path: "app/src/a" }]],
    [["read_file", { path: "app/b" }]],
    [["run_command", { command: "true", workDir: "link" }]],
  ]);
  expect(system).toContain(`Shared storage is ${p.storage}`);
  expect(results.map((text) => text.match(/AGENTS\.md:\n.*/)?.[0])).toEqual([
    "AGENTS.md:\nUse tabs.",
    undefined,
    undefined,
  ]);
});

test("a family with no tool on is not listed", async () => {
  const p = phone();
  const listed = async () => (await heard(p, [])).system.match(/^- (agents|memory|global|root)\b/gm)?.sort();
  expect(await listed()).toEqual(["- agents", "- global", "- memory"]);
  const { tools } = p.open();
  for (const name of ["run_sub_agents", "memory", "global"]) await tools.set(name, false);
  await tools.set("global_read_file", true);
  expect(await listed()).toEqual(["- global"]);
});

test("the model is told where a skill's scripts are, and can run them", async () => {
  const p = phone();
  p.putData("skills/tides/SKILL.md", "---\nname: tides\ndescription: Tides.\n---\nRun next.sh");
  p.putData("skills/tides/next.sh", "echo tide at $((3 * 2))");
  const folder = `${p.data}/skills/tides`;
  const { results } = await heard(p, [
    [["read_skill_file", { skill_id: "tides", path: "SKILL.md" }]],
    [["run_command", { command: `sh ${folder}/next.sh` }]],
    [["run_command", { command: "sh next.sh", workDir: folder }]],
    [["run_command", { command: "rm next.sh", workDir: folder }]],
  ]);
  expect(results).toEqual([folder, "tide at 6", "tide at 6", "blocked"].map((text) => expect.stringContaining(text)));
});

test("output that is not UTF-8 says so, and a job's file leads to the tool that reads it", async () => {
  const lyra = phone().open();
  const run = async (command: string): Promise<any> => (await lyra.call("run_command", { command }, yes)).content;
  expect((await run("printf '\\271\\272'")).encoding_note).toMatch(/not UTF-8/);
  expect((await run("printf '\\357\\277'; sleep 0.1; printf '\\275'")).encoding_note).toBeUndefined();
  const { output_file: path, job_id } = await run("seq 1 20000");
  for (const tool of ["read_file", "global_read_file"])
    expect((await lyra.call(tool, { path }, yes)).error).toContain(`read_job_output with job_id ${job_id}`);
});

test("CLAUDE.md counts only where there is no AGENTS.md", async () => {
  const model = await scriptedModel();
  for (const files of [{ "CLAUDE.md": "Use tabs." }, { "CLAUDE.md": "Use tabs.", "AGENTS.md": "Use spaces." }])
    await collect(phone(files).open(model.env).session().run("hello"));
  const [alone, beside] = model.requests.map(({ messages }) => messages[0].content);
  expect(alone).toContain("CLAUDE.md:\nUse tabs.");
  expect(beside.match(/Use (tabs|spaces)/g)).toEqual(["Use spaces"]);
});
