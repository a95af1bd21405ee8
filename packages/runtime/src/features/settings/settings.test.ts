import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { serve } from "../../../../../test/serve.ts";
import { EVERYTHING } from "../../../../remote-services/test/mcp.ts";
import { phone } from "../../../test/phone.ts";

const SKILL = "---\nname: tides\ndescription: Tide times\n---\nRead the table.";

function open() {
  const p = phone({ "tides/SKILL.md": SKILL, "tides/table.txt": "6" });
  const [lyra, cards] = [p.open(), [] as any[]];
  const ahead = (args: object) => lyra.call("manage_settings", args, { approveUpTo: "destructive" });
  const asked = (args: object, typed = "", meanwhile = () => {}) =>
    lyra.call("manage_settings", args, {
      approve: (request) => (cards.push(request), meanwhile(), { approved: true, remember: "always" }),
      ask: async ({ secret }) => (secret ? typed : ""),
    });
  const everythingLogged = () => JSON.stringify([[...lyra.audit.rows()], cards]);
  return { p, lyra, cards, ahead, asked, everythingLogged };
}

test("what narrows can be approved ahead; what widens takes a person, each time", async () => {
  const { lyra, cards, ahead, asked } = open();
  expect(await ahead({ action: "block_site", name: "https://Ads.example.com/x" })).toMatchObject({ ok: true });
  expect(await ahead({ action: "switch_tool", name: "Web", enabled: false })).toMatchObject({ ok: true });
  lyra.models.save("work", {
    api: "openai-chat",
    baseUrl: "http://127.0.0.1:1/v1",
    model: "m",
    apiKey: "sk-0123456789abcdef",
  });
  const { content } = await lyra.call("manage_settings", { action: "show" });
  expect(content).toMatchObject({
    blocked_sites: ["ads.example.com", "*.ads.example.com"],
    switches: { families: { web: false } },
  });
  expect(JSON.stringify(content)).not.toContain("sk-");

  const widening = [
    { action: "unblock_site", name: "ads.example.com" },
    { action: "switch_tool", name: "web", enabled: true },
    { action: "use_model", name: "work" },
    { action: "add_skill", source: "tides" },
  ];
  for (const args of widening) {
    expect(await ahead(args)).toMatchObject({ error_code: "rejected" });
    expect(await asked(args)).toMatchObject({ error: "" });
  }
  expect(cards.at(-1).preview.text).toMatch(/Read the table.*table\.txt/s);
  expect([lyra.rules.list(), lyra.blocklist.list()]).toEqual([[], []]);
  const remove = { action: "remove_skill", name: "tides" };
  expect(await lyra.call("manage_settings", remove, { approveUpTo: "changes" })).toMatchObject({ ok: false });
  expect(await ahead({ action: "remove_skill", name: "tides" })).toMatchObject({ ok: true });
});

test("a skill is added only as it was shown, and only from where the file tools reach", async () => {
  const { p, lyra, asked } = open();
  const swap = () => fs.writeFileSync(p.at("tides/table.txt"), "7");
  expect(await asked({ action: "add_skill", source: "tides" }, "", swap)).toMatchObject({ error_code: "conflict" });
  p.putData("x/SKILL.md", SKILL);
  expect((await asked({ action: "add_skill", source: path.join(p.data, "x") })).ok).toBe(false);
  expect((await lyra.skills()).list()).toEqual([]);
});

test("a server's key is typed into the host, and reaches only the server", async () => {
  const { lyra, asked, everythingLogged } = open();
  const key = "key-0123456789abcdef";
  const add = {
    action: "add_mcp_server",
    name: "demo",
    source: `API_KEY='<key>' ${process.execPath} ${EVERYTHING} stdio`,
  };
  expect(await asked(add)).toMatchObject({ error_code: "rejected" });
  expect(await asked(add, key)).toMatchObject({ content: expect.stringMatching(/^Added demo, with \d+ tools/) });
  expect(await asked(add, key)).toMatchObject({ error_code: "exists" });
  const { content } = await lyra.call("mcp__demo__get-env", {}, { approveUpTo: "destructive" });
  expect(content).toMatch(/"API_KEY": "\[/);
  expect(everythingLogged()).not.toContain(key);
});

test("an account's password is typed into the host", async () => {
  const { lyra, asked, everythingLogged } = open();
  const origin = await serve(({ headers }, response) => {
    if (headers.authorization !== `Basic ${btoa("me:open sesame")}`)
      return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    response
      .writeHead(207)
      .end(
        "<multistatus><response><href>/</href><propstat><prop><resourcetype><collection/></resourcetype></prop></propstat></response></multistatus>",
      );
  });
  const add = { action: "add_account", name: "nas", source: origin.replace("http://", "dav://me@") };
  expect(await lyra.call("manage_settings", add, { approve: () => true })).toMatchObject({ error_code: "unavailable" });
  expect((await asked(add, "wrong")).ok).toBe(false);
  expect(await asked(add, "open sesame")).toMatchObject({ error: "" });
  expect((await lyra.accounts()).list()).toMatchObject([{ id: "nas" }]);
  expect(everythingLogged()).not.toContain("sesame");
});
