import fs from "node:fs";
import { expect, it } from "vitest";
import { phone } from "../test/phone.ts";
import { createCommandSupport } from "./index.ts";

it("assesses a script for another machine", async () => {
  const support = createCommandSupport(phone().options);
  const { risk, effects } = await support.assess("uptime > up.txt", { channel: "ssh:nas", cwd: "/srv" });
  expect(risk).toBe("changes");
  expect(effects).toEqual([
    { action: "run", resource: "ssh:nas uptime", scope: "ssh:nas uptime" },
    { action: "write", resource: "ssh:nas:/srv/up.txt" },
  ]);
  await expect(support.assess("mkfs.ext4 /dev/none", { channel: "ssh:nas" })).rejects.toMatchObject({
    code: "blocked",
  });
});

it("keeps long output for read_job_output, and bounds all that is kept", async () => {
  const p = phone();
  const support = createCommandSupport(p.options);
  const flood = Buffer.from(`${"x".repeat(999)}\n`.repeat(15_000));
  let output;
  for (let job = 0; job < 12; job++) {
    const capture = support.capture("flood", { progress() {} } as any);
    capture.write("stdout", flood);
    capture.write("stderr", Buffer.from("end"));
    output = await capture.end();
  }
  expect(output.stderr).toBe("end");
  expect(fs.readdirSync(p.at("data/jobs"))).toHaveLength(8);
  const { content } = await p.call("read_job_output", { job_id: output.job_id });
  expect(content).toMatchObject({ status: "exited", start_line: 14_969, end_line: 15_001, total_lines: 15_001 });
});
