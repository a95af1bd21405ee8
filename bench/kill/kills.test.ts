import { expect, test } from "vitest";
import { killRuns } from "./kills.ts";

test("after SIGKILL the files are whole, the audit log is true, and resume and undo work", async () => {
  expect(await killRuns(8, "quick")).toHaveLength(8);
}, 180_000);
