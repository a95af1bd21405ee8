import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { diskSpace } from "./disk.ts";

test("a place that does not exist yet is on the disk of the nearest folder that does", () => {
  const folder = scratch();
  const { blocks, bsize } = fs.statfsSync(folder);
  expect(diskSpace(path.join(folder, "a/b/c")).total).toBe(blocks * bsize);
});

test("a file system that gives no figures is not taken for a full one", () => {
  const statfs = vi.spyOn(fs, "statfsSync").mockReturnValue({ bavail: 0, bsize: 4096, blocks: 0 });
  onTestFinished(() => statfs.mockRestore());
  expect(diskSpace(scratch()).free).toBe(Number.POSITIVE_INFINITY);
});
