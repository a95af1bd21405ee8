import { expect, test } from "vitest";
import { JOBS } from "./jobs.ts";
import { sweep } from "./sweep.ts";

test("a document is whole after SIGKILL in its edit, and the edit can be made and undone", async () => {
  expect(await sweep({ job: JOBS.edit, fault: "kill", during: "job", stride: 4 })).toBeGreaterThan(0);
}, 180_000);
