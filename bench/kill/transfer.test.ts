import { expect, test } from "vitest";
import { rclone } from "../../packages/remote-services/test/file-servers.ts";
import { seeded } from "./kills.ts";
import { killTransfers } from "./transfer.ts";

test.skipIf(!rclone)(
  "a folder's copy carries on after SIGKILL, with no half file and nothing sent twice",
  async () => {
    await expect(killTransfers(3, seeded("quick"))).resolves.toBeUndefined();
  },
  300_000,
);
