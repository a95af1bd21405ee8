import fs from "node:fs";
import { identify } from "@lyra/platform/process";
import { expect, test } from "vitest";
import { scratch } from "../../../../../test/scratch.ts";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { installStandIns } from "../../../../phone/test/stand-ins.ts";
import { setUpFindings } from "../../../test/doctor.ts";
import { collect, outcomes, phone } from "../../../test/phone.ts";
import { phone as feature } from "./index.ts";

const YES = { approve: () => true };

function termux(state = {}, files = {}) {
  const p = phone(files);
  const standIns = installStandIns(scratch(), state);
  const open = (more = {}) => p.open({ ...standIns.env, TERMUX_VERSION: "0.118.3", ...more });
  return { ...p, ...standIns, ownEnv: p.env, open };
}

test("the family costs the first request one line, and only on a phone", async () => {
  const p = termux({ contacts: [{ name: "Mei", number: "5550172" }] });
  const model = await scriptedModel(["Hi", [["load_tools", { family: "phone" }]], [["search_contacts", {}]], "Mei"]);
  const elsewhere = p.open({ ...model.env, TERMUX_VERSION: undefined });
  await collect(elsewhere.session().run("Hi"));
  expect((await elsewhere.call("list_sms", {}, YES)).error).toContain("needs an Android phone");
  expect(outcomes(await collect(p.open(model.env).session(YES).run("Who?")))).toEqual(["ok", "ok"]);
  const [off, on, loaded] = model.requests.map((request) => JSON.stringify(request));
  expect([off, on].map((request) => request.match(/- phone\b/g)?.length)).toEqual([undefined, 1]);
  expect([on, loaded].map((request) => request.includes("send_sms"))).toEqual([false, true]);
});

test("a photo can be undone, and its twin goes with the switch for shared storage", async () => {
  const p = termux();
  const lyra = p.open();
  await lyra.call("global_take_photo", { path: "DCIM/a.jpg" }, YES);
  expect(fs.readdirSync(`${p.storage}/DCIM`)).toEqual(["a.jpg"]);
  await lyra.undo({}, YES);
  expect(fs.existsSync(`${p.storage}/DCIM`)).toBe(false);
  p.putData("config.json", JSON.stringify({ version: 1, families: { global: false } }));
  expect((await p.open().call("global_take_photo", { path: "DCIM/a.jpg" }, YES)).error_code).toBe("unavailable");
});

test("the media scanner hears of what is made, moved and deleted in shared storage", async () => {
  const p = termux({}, { "old.jpg": "a", "gone.jpg": "b" });
  const lyra = p.open();
  await lyra.call("write_file", { path: "new one.svg", content: "<svg/>" }, YES);
  await lyra.call("write_file", { path: ".cache/a.svg", content: "<svg/>" }, YES);
  await lyra.call("global_rename_move", { from: "Lyra/old.jpg", to: "moved.jpg" }, YES);
  await lyra.call("delete_file_or_folder", { path: "gone.jpg" }, YES);
  await lyra.close();
  const outside = p.open({ LYRA_WORKSPACE: scratch() });
  expect((await outside.call("write_file", { path: "private.svg", content: "<svg/>" }, YES)).ok).toBe(true);
  await outside.close();
  const scanned = p.asked("media-scan").flatMap(({ args }) => args.slice(1));
  expect(scanned.map((path) => path.replace(p.storage, "")).sort()).toEqual([
    "/Lyra/gone.jpg",
    "/Lyra/new one.svg",
    "/Lyra/old.jpg",
    "/moved.jpg",
  ]);
});

test("a scanner that hangs holds up no tool, and is then left alone", async () => {
  const p = termux({ faults: { "media-scan": "hang" } });
  const lyra = p.open();
  const write = async (path) => expect((await lyra.call("write_file", { path, content: "" }, YES)).ok).toBe(true);
  await write("a");
  await expect.poll(() => p.asked("media-scan"), { timeout: 30_000, interval: 20 }).toHaveLength(1);
  // Had the tool waited, the scanner would have been ended by now.
  expect(identify(p.asked("media-scan")[0].child)).toBeDefined();
  await write("b");
  await write("c");
  await lyra.close();
  expect(p.asked("media-scan")).toHaveLength(1);
});

test("the doctor tries the permissions on a phone, and says how to grant one", async () => {
  const p = termux({ faults: { "sms-list": ["READ_SMS"] } });
  const sms = async (TERMUX_VERSION?: string) =>
    (await setUpFindings({ ...p.ownEnv, ...p.env, TERMUX_VERSION }, [feature])).filter(({ name }) => /^SMS/.test(name));
  expect(await sms("0.118.3")).toMatchObject([{ status: "warn", message: expect.stringContaining("Allow SMS") }]);
  expect(await sms()).toEqual([]);
});
