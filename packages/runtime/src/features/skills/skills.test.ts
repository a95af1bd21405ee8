import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, phone } from "../../../test/phone.ts";
import { patched, zipOf } from "../../../test/zips.ts";

const skill = (name: string, body = "Body") =>
  `\uFEFF---\r\nname: ${name}\r\ndescription: About ${name}\r\n---\r\n${body}`;

test("a skill in a zip's subfolder is added without litter, named in the prompt, read and removed", async () => {
  const zip = await zipOf({
    "repo/t/Skill.MD": skill("Tide Tables"),
    "repo/t/港/a.txt": "a",
    "__MACOSX/repo/t/SKILL.md": "\0",
    "repo/t/.DS_Store": "",
  });
  const [p, model] = [phone({ "t.zip": zip }), await scriptedModel()];
  const lyra = p.open(model.env);
  const skills = await lyra.skills();
  expect(await skills.add(p.at("t.zip"))).toMatchObject([{ id: "tide-tables", name: "Tide Tables" }]);
  await collect(lyra.session().run("hi"));
  expect(model.requests[0].messages[0].content).toContain("- tide-tables: About Tide Tables");
  expect((await lyra.call("list_skill_files", { skill_id: "TIDE TABLES" })).content).toMatchObject({
    files: [{ path: "Skill.MD" }, { path: "港/a.txt" }],
  });
  expect((await lyra.call("read_skill_file", { skill_id: "tide-tables", path: "SKILL.md" })).content).toContain("Body");
  skills.remove("tide-tables");
  expect(skills.list()).toEqual([]);
});

test("neither reading nor adding leaves a skill's folder", async () => {
  const p = phone({ "s/SKILL.md": skill("s"), "private.md": skill("private") });
  const lyra = p.open();
  fs.symlinkSync(p.at("private.md"), p.at("s/copied"));
  const [added] = await (await lyra.skills()).add(p.at("s"));
  expect(fs.readdirSync(added!.folder)).toEqual(["SKILL.md"]);
  fs.symlinkSync(p.workspace, path.join(added!.folder, "out"));
  for (const typed of ["../../lyra.db", "out/private.md", p.at("private.md")])
    expect((await lyra.call("read_skill_file", { skill_id: "s", path: typed })).error_code).toBe("invalid_path");
  expect((await lyra.call("list_skill_files", { skill_id: "s", path: "out" })).error_code).toBe("invalid_path");
  fs.mkdirSync(path.join(p.data, "skills/linked"));
  fs.symlinkSync(p.at("private.md"), path.join(p.data, "skills/linked/SKILL.md"));
  expect((await lyra.skills()).list()).toHaveLength(1);
});

test("adding is all or nothing", async () => {
  const p = phone({
    "one/SKILL.md": skill("b", "old"),
    "two/a/SKILL.md": skill("a"),
    "two/b/SKILL.md": skill("b", "new"),
    "escape.zip": patched(await zipOf({ "SKILL.md": skill("c"), "XX/evil": "" }), "XX/", "../"),
    "empty/SKILL.md": "",
    "wide/SKILL.md": Buffer.from(skill("d"), "utf16le"),
  });
  const skills = await p.open().skills();
  await skills.add(p.at("one"));
  for (const [name, code] of Object.entries({
    two: "exists",
    "escape.zip": "invalid_path",
    wide: "not_text",
    empty: "failed",
    no: "not_found",
  }))
    await expect(skills.add(p.at(name))).rejects.toMatchObject({ code });
  expect(fs.readdirSync(path.join(p.data, "skills"))).toEqual(["b"]);
  expect(await skills.add(p.at("two"), { replace: true })).toHaveLength(2);
  expect(fs.readFileSync(path.join(p.data, "skills/b/SKILL.md"), "utf8")).toContain("new");
  expect(fs.readdirSync(path.join(p.data, "tmp"))).toEqual([]);
});

test("a SKILL.md in another encoding is named as the cause", async () => {
  const p = phone({ "gbk/SKILL.md": Buffer.from("---\ndescription: \xc4\xe3\xba\xc3\n---\n", "latin1") });
  p.putData("skills/wide/SKILL.md", Buffer.from(skill("wide"), "utf16le"));
  const lyra = p.open();
  await expect((await lyra.skills()).add(p.at("gbk"))).rejects.toMatchObject({ code: "not_text" });
  expect((await lyra.call("read_skill_file", { skill_id: "wide" })).error).toContain("UTF-8");
});
