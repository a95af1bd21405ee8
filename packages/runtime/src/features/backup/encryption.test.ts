import fs from "node:fs";
import { Decrypter } from "age-encryption";
import { expect, test } from "vitest";
import { phone } from "../../../test/phone.ts";
import { unzip } from "../../../test/zips.ts";

const yes = { approveUpTo: "destructive" } as const;
const passphrase = "café au lait";

test("an encrypted backup is an age file, which opens only whole and with its passphrase", {
  timeout: 180_000,
}, async () => {
  const [from, to] = [phone(), phone()];
  const [lyra, there] = [from.open(), to.open()];
  lyra.memories.save({ content: "likes marzipan" });
  from.putData("secrets.json", '{"secrets": {"search:brave": "brave-key"}}');
  expect((await (await lyra.backup()).export({ encrypt: true }, yes)).error).toMatch(/passphrase needs 8/);
  const { path } = (await (await lyra.backup()).export({ passphrase: `${passphrase} `, encrypt: true }, yes))
    .content as any;
  expect(path).toMatch(/\.zip\.age$/);
  const bytes = fs.readFileSync(path);
  expect(bytes.includes("memories.json")).toBe(false);
  const age = new Decrypter();
  age.addPassphrase(passphrase);
  fs.writeFileSync(to.at("plain.zip"), await age.decrypt(bytes));
  expect((await unzip(to.at("plain.zip")))["memories.json"]).toContain("marzipan");

  const restore = async (path: string, passphrase?: string) =>
    (await (await there.backup()).import({ path, passphrase }, yes)).error;
  fs.writeFileSync(to.at("cut"), bytes.subarray(0, -20));
  expect(await restore(path)).toMatch(/is encrypted/);
  expect(await restore(path, "wrong horse")).toMatch(/passphrase is wrong/);
  expect(await restore("cut", passphrase)).toMatch(/cut short or damaged/);
  expect(there.memories.list()).toEqual([]);
  expect(await restore(path, passphrase.normalize("NFD"))).toBe("");
  expect(there.memories.list()).toEqual(lyra.memories.list());
  expect(fs.readFileSync(`${to.data}/secrets.json`, "utf8")).toContain("brave-key");
});
