import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { intercept, systemError } from "../../test/faulty-disk.ts";
import { workspace } from "../../test/workspace.ts";

test("a command is not run if the disk fills up under the copies that its card promised", async () => {
  const w = workspace({ thesis: "only copy" });
  intercept("writeFileSync", (real, file, ...rest) => {
    if (String(file).includes("/copies/")) throw systemError("ENOSPC");
    return real(file, ...rest);
  });
  const { error } = await w.call("sh", { script: "rm thesis" });
  expect([error, w.tree()]).toEqual([expect.stringMatching(/Not run.*disk has filled/), { thesis: "only copy" }]);
});

test("nor if a file outgrew undo while the card was open, and the next card says so", async () => {
  const w = workspace({ film: "starts" });
  const realNow = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now");
  onTestFinished(() => clock.mockRestore());
  function approve() {
    fs.truncateSync(w.at("film"), 17 << 20);
    // The card was open for a minute.
    clock.mockImplementation(() => realNow() + 60_000);
    return true;
  }
  expect((await w.call("sh", { script: "rm film" }, { approve })).error).toMatch(/Not run.*film/);
  expect(await w.outcome("sh", { script: "rm film" })).toBe("ok");
  expect(w.asked[0].summary).toContain("no copy of film");
});
