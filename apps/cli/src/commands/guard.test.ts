import { expect, test } from "vitest";
import { jsonLines, phone } from "../../test/phone.ts";

test("gives one verdict for each line, and runs none", async () => {
  const { lyra, has } = phone();
  const { stdout, code } = await lyra(["guard", "--json"], {
    input: "\uFEFFls\r\n\r\ntouch a\ncat ~/data/config.json",
  });
  expect(jsonLines(stdout).map(({ command, verdict }) => [command, verdict])).toEqual([
    ["ls", "read-only"],
    ["", "read-only"],
    ["touch a", "changes"],
    ["cat ~/data/config.json", "blocked"],
  ]);
  expect([code, has("a")]).toEqual([0, false]);
});

test("prints the reason beside the verdict", async () => {
  const { stdout } = await phone().lyra(["guard"], { input: "rm -r build\n" });
  expect(stdout).toBe("destructive `rm -r build` deletes many files.\n");
});
