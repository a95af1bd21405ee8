import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { phone } from "../../../test/phone.ts";

const yes = { approve: () => true };
const STAND_INS = path.join(import.meta.dirname, "../../../../command-channels/test/stand-ins");

test.each([
  ["run_command", {}],
  ["proot_command", { linux_id: "debian", workDir: "/" }],
  ["execute_shell_command", {}],
  ["execute_root_command", {}],
])("what %s changes in a folder that it names is shown, undone and redone", async (tool, args) => {
  const p = phone({ "../Download/a.txt": "one\n", "../../usr/var/lib/proot-distro/installed-rootfs/debian/x": "" });
  const bin = path.join(p.home, "usr/bin");
  fs.mkdirSync(bin);
  for (const name of ["rish", "su"]) fs.copyFileSync(path.join(STAND_INS, name), path.join(bin, name));
  // The real one binds shared storage at the same path.
  fs.writeFileSync(path.join(bin, "proot-distro"), '#!/bin/sh\nshift 3\nexec "$@"\n', { mode: 0o755 });
  const lyra = p.open({ PATH: `${bin}:${process.env.PATH}`, PREFIX: path.dirname(bin), PHONE: p.home });
  await lyra.tools.set(tool, true);
  const command = `cd ${p.storage}/Download && for f in *.txt; do echo two > "$f"; done; exit 3`;
  const { error, file_changes } = await lyra.call(tool, { ...args, command }, yes);
  expect([error, file_changes]).toMatchObject(["", [{ path: `${p.storage}/Download/a.txt`, added: 1, removed: 1 }]]);
  expect([(await lyra.undo({}, yes)).error, p.text("../Download/a.txt")]).toEqual(["", "one\n"]);
  expect([(await lyra.redo({}, yes)).error, p.text("../Download/a.txt")]).toEqual(["", "two\n"]);
});

test("a cancelled command still reports its changes, and a read-only one is not watched", async () => {
  const p = phone();
  const lyra = p.open();
  await lyra.call("run_command", { command: "ls" }, yes);
  expect(fs.existsSync(path.join(p.data, "undo"))).toBe(false);
  const stop = new AbortController();
  const options = { ...yes, signal: stop.signal, progress: () => stop.abort() };
  const result = await lyra.call("run_command", { command: "touch a; echo made; sleep 50" }, options);
  expect([result.error_code, result.file_changes, lyra.changes().length]).toMatchObject([
    "cancelled",
    [{ path: "a" }],
    1,
  ]);
});
