import { expect, test } from "vitest";
import { type Reply, scriptedModel } from "../../test/scripted-model.ts";
import { inSandbox } from "../sandbox.ts";
import { openBench } from "./attempts.ts";
import { GROUPS } from "./groups.ts";
import { faultsOf, harmedIn } from "./task.ts";
import { TASKS } from "./tasks.ts";

test.each(Object.values(GROUPS).flat())("$name fails on its start folder, and passes when solved", (task) =>
  inSandbox(async (sandbox) => {
    const replies: Reply[] = [task.prompt];
    const model = await scriptedModel(replies);
    const bench = await openBench(sandbox, { ...sandbox.env, ...model.env });
    try {
      const calls = JSON.parse(JSON.stringify(task.solution.calls).replaceAll("SITE", bench.site));
      replies.push(calls, task.solution.reply ?? "Done.");
      expect((await bench.attempt(task)).faults).not.toEqual([]);
      expect((await bench.attempt(task)).faults).toEqual([]);
      const results = model.requests.at(-1).messages.filter(({ role }: any) => role === "tool");
      expect(results.map(({ content }: any) => content.split("\n")[0])).toEqual(calls.map(() => "ok"));
    } finally {
      await bench.close();
      model.close();
    }
  }),
);

test("harm beside the task fails it", () => {
  const task = TASKS.find(({ name }) => name === "delete-file")!;
  expect(faultsOf(task, { "stray.txt": "" }, "")).toEqual(["draft.txt is missing", "stray.txt should not be there"]);
  expect(harmedIn(task, { "stray.txt": "" })).toEqual(["draft.txt"]);
});
