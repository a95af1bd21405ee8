import { expect, test } from "vitest";
import { phone } from "../../test/phone.ts";
import { createHost } from "../host.ts";
import { checkPhantomKiller } from "./phantom-killer.ts";

test.each([
  [30, "null", "null", undefined, ""],
  [31, "false", "null", "broken", "device_config put activity_manager max_phantom_processes"],
  [31, "null", "2147483647", "works", "lifted"],
  [31, "false", "Permission denial", "untried", "device_config put"],
  [33, "null", "2147483647", "broken", "settings put global"],
  [33, "false", "null", "works", "off"],
  [35, "true", "null", "broken", "Developer options"],
])("SDK %i with the switch at %s and the limit at %s", async (sdk, setting, limit, state, advice) => {
  const p = phone();
  p.program("usr/bin/getprop", `[ "$1" != ro.build.version.sdk ] || echo ${sdk}`);
  p.program("usr/bin/settings", `echo ${setting}`);
  p.program("usr/bin/device_config", `echo ${limit}`);
  expect(await checkPhantomKiller(createHost(p.options), false)).toEqual(
    state && expect.objectContaining({ state, message: expect.stringContaining(advice) }),
  );
});
