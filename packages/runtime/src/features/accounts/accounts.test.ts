import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { PASSWORD, rclone, startRclone } from "../../../../remote-services/test/file-servers.ts";
import { phone } from "../../../test/phone.ts";
import { AGENT_MARKER } from "../../kernel/environment.ts";

async function open(scheme: Parameters<typeof startRclone>[0]) {
  const server = await startRclone(scheme);
  onTestFinished(server.stop);
  const device = phone();
  const lyra = device.open();
  const stored = (name: string) => fs.readFileSync(path.join(device.data, name), "utf8");
  const nas = { id: "nas", url: server.url, password: PASSWORD };
  return { lyra, accounts: await lyra.accounts(), stored, nas, device };
}

const trust = () => true;

describe.skipIf(!rclone)("with a server", () => {
  test("an account is stored only after trust and a login, and its password apart", async () => {
    const { lyra, accounts, stored, nas } = await open("davs");
    const list = () => lyra.call("webdav_list", { server_id: "NAS" });
    expect(await list()).toMatchObject({
      error_code: "unavailable",
      error: expect.stringMatching(/^No .* account/),
    });
    await expect(accounts.add(nas)).rejects.toMatchObject({ code: "rejected", content: { kind: "certificate" } });
    await expect(accounts.add({ ...nas, password: "wrong" }, { trust })).rejects.toThrow("refused the login");
    expect(accounts.list()).toEqual([]);

    await accounts.add(nas, { trust });
    expect(await list()).toMatchObject({ error: "" });
    expect(stored("config.json")).not.toContain(PASSWORD);
    expect(stored("secrets.json")).toContain(PASSWORD);

    accounts.remove("Nas");
    expect(stored("secrets.json")).not.toContain(PASSWORD);
    expect((await list()).error_code).toBe("unavailable");
  });

  test("a changed host key stays refused until the owner trusts it, also when adding again", async () => {
    const { lyra, accounts, nas } = await open("sftp");
    const [[address, fingerprint]] = Object.entries((await accounts.add(nas, { trust })).pins!) as [[string, string]];
    lyra.settings.set(["accounts", "nas", "pins", address], "SHA256:old");
    const list = () => lyra.call("file_transfer_list", { server_id: "nas" });
    const changed = { content: { pinned: "SHA256:old", fingerprint } };
    await expect(accounts.test("nas")).rejects.toMatchObject(changed);
    await expect(accounts.add(nas)).rejects.toMatchObject(changed);
    expect((await list()).error).toContain("has changed");
    await accounts.test("nas", { trust });
    expect((await list()).error).toBe("");
  });

  test("standing rules outlast a new password, but not their server", async () => {
    const { lyra, accounts, nas, device } = await open("dav");
    fs.writeFileSync(device.at("a"), "a");
    async function allowUploads(remote_path: string) {
      const approve = () => ({ approved: true, remember: "always" }) as const;
      await lyra.call("webdav_upload_from_workspace", { server_id: "nas", local_path: "a", remote_path }, { approve });
    }
    const allowed = () => lyra.rules.list().some(({ action }) => action === "upload");
    await accounts.add(nas);
    await allowUploads("sub/a");
    await accounts.add(nas);
    expect(allowed()).toBe(true);
    await accounts.add({ ...nas, url: `${nas.url}/sub` });
    expect(allowed()).toBe(false);
    await allowUploads("b");
    expect(allowed()).toBe(true);
    accounts.remove("nas");
    expect(allowed()).toBe(false);
  });

  test("an edit keeps the password for the same server, and sends it to no other", async () => {
    const { accounts, nas } = await open("dav");
    const other = await startRclone("dav");
    onTestFinished(other.stop);
    await accounts.add(nas);
    await accounts.edit({ id: "NAS", url: nas.url });
    await expect(accounts.edit({ id: "nas", url: other.url })).rejects.toThrow(/refused the login|password/);
    expect(await accounts.add({ ...nas, url: other.url }, { beside: true })).toMatchObject({ id: "nas-2" });
    expect(await accounts.test("nas")).toMatchObject({ url: nas.url });
  });

  test("an imported account is unusable until the owner tests it", async () => {
    const { lyra, accounts, nas, device } = await open("ftp");
    await accounts.add(nas);
    lyra.settings.set(["accounts", "nas", "unverified"], true);
    const list = () => lyra.call("file_transfer_list", { server_id: "nas" });
    const agents = await device.open({ [AGENT_MARKER]: "1" }).accounts();
    await expect(agents.test("nas")).rejects.toMatchObject({ code: "blocked" });
    expect((await list()).error).toContain("The user must test it");
    await accounts.test("nas");
    expect((await list()).error).toBe("");
  });
});

test("an address alone resolves to its provider's servers", async () => {
  expect((await phone().open().accounts()).resolve({ url: "me@163.com" })).toMatchObject({
    url: "imaps://me%40163.com@imap.163.com",
    smtp: "smtps://me%40163.com@smtp.163.com",
  });
});

test.each([
  [{ id: "two words" }, "cannot be an id"],
  [{ url: "me@unknown.example" }, "known mail provider"],
  [{ url: "ssh://127.0.0.1:1" }, "needs a user name"],
  [{ url: "imap://127.0.0.1:1" }, "needs a user name"],
  [{ smtp: "smtp://127.0.0.1:1" }, "goes with an imaps://"],
  [{ privateKey: "key" }, "only with ssh://"],
])("refuses %j", async (fault, message) => {
  const accounts = await phone().open().accounts();
  await expect(accounts.add({ id: "nas", url: "ftp://127.0.0.1:1", ...fault })).rejects.toThrow(message);
});
