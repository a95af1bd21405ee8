import { expect, test } from "vitest";
import { pdf } from "../test/pdf.ts";
import { createParser } from "./parser.ts";

const request = (bytes: Buffer) => ({ bytes, offset: 0, length: 1e9, scans: 0 });
const options = { name: "a.pdf" };
const small = request(pdf("", ["High at six"]));
// Each page draws the same long stream, so a small file takes minutes.
const endless = request(
  Buffer.from(
    pdf("", [{ draws: "0 0 1 1 re f ".repeat(100_000) }, ...Array(5000).fill("")], 1)
      .toString("latin1")
      .replace(/Contents \d+/g, "Contents 6"),
    "latin1",
  ),
);

test("a stream that unpacks past the memory limit ends only the parser, and the next file is read", async () => {
  const parser = createParser({ memory: 256 << 20 });
  const [bomb, next] = await Promise.allSettled([
    parser.run("read", request(pdf("", [" ".repeat(200 << 20)], 2)), options),
    parser.run("read", small, options),
  ]);
  expect(bomb).toMatchObject({
    reason: { code: "too_large", message: expect.stringContaining("a.pdf needs over 256 MiB") },
  });
  expect(next).toMatchObject({ value: { pages: 1 } });
});

test("a job ends at its time limit, or when it is cancelled", async () => {
  const parser = createParser();
  await expect(parser.run("read", endless, { ...options, seconds: 1 })).rejects.toMatchObject({ code: "timeout" });
  await expect(parser.run("read", endless, { ...options, signal: AbortSignal.timeout(500) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect((await parser.run("read", small, options)).pages).toBe(1);
});
