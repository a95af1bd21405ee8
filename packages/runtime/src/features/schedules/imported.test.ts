import fs from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../../../../../test/scratch.ts";
import { importedTask } from "./imported.ts";

function setUp() {
  const workspace = fs.realpathSync(scratch());
  const task = {
    id: "a",
    prompt: "Write it",
    timing: { schedule_type: "daily" },
    workspace,
    allow: { write: [`${workspace}/a`], tools: ["list_calls"] },
  };
  return { workspace, task };
}

test("the owner's import keeps the grants, and moves those in a workspace that is not here", () => {
  const { workspace, task } = setUp();
  const abroad = { ...task, workspace: "/gone/Lyra", allow: { write: ["/gone/Lyra/a", "/gone/Lyra2"] } };
  const options = { here: [], owner: true, workspace };
  expect(importedTask(task, options)).toEqual(task);
  expect(importedTask(abroad, options)).toMatchObject({
    workspace,
    allow: { write: [`${workspace}/a`, "/gone/Lyra2"] },
  });
});

test("a model's import cannot put another script or event under a task's grants, or start watching", () => {
  const { workspace, task: base } = setUp();
  const timing = (folder) => ({ schedule_type: "event", when: { folder } });
  const task = { ...base, prompt: "", script: { name: "a", digest: "1" }, timing: timing("/in"), enabled: true };
  const imported = (change) => importedTask({ ...task, ...change }, { here: [task], owner: false, workspace });
  expect(imported({})).toEqual(task);
  expect(imported({ script: { name: "a", digest: "2" } }).allow).toBeUndefined();
  const { allow, enabled } = imported({ timing: timing("/private") });
  expect([allow, enabled]).toEqual([undefined, false]);
});

test("a model's import keeps only what the same task, with the same prompt, has here", () => {
  const { workspace, task } = setUp();
  const allowOf = (given: typeof task, here = [task]) => importedTask(given, { here, owner: false, workspace }).allow;
  expect(allowOf(task)).toEqual(task.allow);
  expect(allowOf({ ...task, allow: { ...task.allow, write: [workspace] } })).toEqual({ tools: ["list_calls"] });
  expect([allowOf(task, []), allowOf({ ...task, prompt: "Something else" })]).toEqual([undefined, undefined]);
});
