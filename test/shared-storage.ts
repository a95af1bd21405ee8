// `scripts/test-on-fuse.sh` names, in `LYRA_TEST_STORAGE`, a mount that behaves much as a phone's shared storage.
import fs from "node:fs";
import { beforeEach, onTestFinished } from "vitest";
import { scratch } from "./scratch.ts";

const mount = process.env.LYRA_TEST_STORAGE;

/** For `test.skipIf`, where a test needs links, modes or two names that differ only in letter case. */
export const onFuse = mount !== undefined;

/** As `scratch`, for a folder that on a phone is in shared storage. */
export const storageScratch = (files: Parameters<typeof scratch>[0]): string => scratch(files, mount);

// A test that sets up a link or a mode there is skipped without being marked. Lyra's own calls go through.
if (mount) {
  beforeEach(({ skip }) => {
    for (const name of ["symlinkSync", "linkSync", "chmodSync", "chownSync"] as const) {
      const real: any = fs[name];
      fs[name] = (...args: unknown[]) => {
        const caller = new Error().stack?.split("\n")[2] ?? "";
        const isSetUp = caller.includes(".test.ts") && args.some((arg) => String(arg).startsWith(mount));
        return isSetUp ? skip("Shared storage has no links or modes.") : real(...args);
      };
      onTestFinished(() => {
        fs[name] = real;
      });
    }
  });
}
