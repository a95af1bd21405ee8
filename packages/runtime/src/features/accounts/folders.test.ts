import fs from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { PASSWORD, rclone, startRclone } from "../../../../remote-services/test/file-servers.ts";
import { contentsOf, LATER, OLD, put } from "../../../../remote-services/test/folder-gate.ts";
import { phone } from "../../../test/phone.ts";

async function open() {
  const server = await startRclone("sftp");
  onTestFinished(server.stop);
  const device = phone();
  const lyra = device.open();
  await (await lyra.accounts()).add({ id: "nas", url: server.url, password: PASSWORD }, { trust: () => true });
  put(server.folder, { "papers/a.txt": "one", "papers/sub/b.txt": "two" });
  return { lyra, device, served: server.folder };
}

describe.skipIf(!rclone)("copy_folder", () => {
  test("a script fetches into its draft, and uploads from there after its one yes", async () => {
    const { lyra, device, served } = await open();
    const code = `
      const fetched = await tools.copy_folder({ from: "nas:papers", to: "in" });
      await tools.write_file({ path: "in/both.txt", content: (await tools.read_file({ path: "in/a.txt" })) + "!" });
      return [fetched, await tools.copy_folder({ from: "in", to: "nas:out" })];`;
    const cards = [];
    const units = [];
    const progress = ({ unit }) => units.push(unit);
    const run = (approved) =>
      lyra.call("run_script", { code }, { progress, approve: (card) => cards.push(card) && approved });
    expect((await run(false)).error_code).toBe("rejected");
    expect([contentsOf(device.workspace), contentsOf(`${served}/out`)]).toEqual([{}, {}]);
    expect(units).not.toContain("bytes");

    expect(await run(true)).toMatchObject({ error: "", content: { value: [{ copied: 2 }, { planned: true }] } });
    expect([cards.length, units.includes("bytes")]).toEqual([2, true]);
    expect(cards[1].preview.text).toContain("Copy 3 files (10 B) from in to nas:/out");
    const all = { "a.txt": "one", "sub/b.txt": "two", "both.txt": "one!" };
    expect([contentsOf(device.at("in")), contentsOf(`${served}/out`)]).toEqual([all, all]);
    expect((await lyra.call("copy_folder", { from: "nas:papers", to: "in" })).content).toEqual({
      copied: 0,
      skipped: 2,
    });
    await lyra.undo({}, { approveUpTo: "changes" });
    expect(contentsOf(device.workspace)).toEqual({});
  });

  test("undo brings back what a fetch replaced, with its date", async () => {
    const { lyra, device, served } = await open();
    put(device.at("in"), { "a.txt": "old" });
    put(served, { "papers/a.txt": "new" }, LATER);
    await lyra.call("copy_folder", { from: "nas:papers", to: "in" }, { approveUpTo: "changes" });
    expect(contentsOf(device.at("in"))).toEqual({ "a.txt": "new", "sub/b.txt": "two" });
    await lyra.undo({}, { approveUpTo: "changes" });
    expect([contentsOf(device.at("in")), fs.statSync(device.at("in/a.txt")).mtime]).toEqual([{ "a.txt": "old" }, OLD]);
  });

  test("what a failed copy had fetched goes after a week, or with its account", async () => {
    const { lyra, device, served } = await open();
    const transfers = `${device.data}/transfers`;
    async function fail(text) {
      const approve = () => !put(served, { "papers/a.txt": text }, LATER);
      expect((await lyra.call("copy_folder", { from: "nas:papers", to: "in" }, { approve })).error_code).toBe(
        "conflict",
      );
    }
    const heldAfterAStart = () =>
      device
        .open()
        .call("list_directory", {})
        .then(() => fs.readdirSync(transfers));
    await fail("changed");
    const [held] = await heldAfterAStart();
    fs.utimesSync(`${transfers}/${held}`, OLD, OLD);
    expect(await heldAfterAStart()).toEqual([]);
    await fail("changed again");
    expect(Object.values(contentsOf(transfers))).toContain("two");
    (await lyra.accounts()).remove("nas");
    expect(fs.readdirSync(transfers)).toEqual([]);
  });

  test("what is switched off for one file is off for a folder", async () => {
    const { lyra, device } = await open();
    const copy = async (from, to) =>
      (await lyra.call("copy_folder", { from, to }, { approveUpTo: "changes" })).error_code;
    await lyra.tools.set("global", false);
    await lyra.tools.set("file_transfer_upload_from_workspace", false);
    expect(await copy("nas:papers", `${device.storage}/Papers`)).toBe("disabled");
    expect(await copy("nas:papers", "in")).toBeUndefined();
    expect(await copy("in", "nas:out")).toBe("disabled");
  });
});
