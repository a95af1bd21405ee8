import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { oauthServer } from "../../../../remote-services/test/oauth-server.ts";
import { phone } from "../../../test/phone.ts";

async function hosted(options?: Parameters<typeof oauthServer>[0]) {
  const [{ url, state }, p] = [await oauthServer(options), phone()];
  const servers = await p.open().mcpServers();
  await servers.add({ name: "hosted", url });
  const whoami = () => p.open().call("mcp__hosted__whoami", {}, { approveUpTo: "destructive" });
  return { p, servers, state, whoami };
}

test("a sign-in is kept as a secret, refreshed, and asked for again once it is revoked", async () => {
  const { p, servers, state, whoami } = await hosted();
  await expect(servers.test("hosted")).rejects.toThrow(/needs a sign-in/);
  expect([...state.agents]).toEqual(["Lyra"]);
  const { url, done } = await servers.signIn("hosted");
  expect(await (await fetch(url)).text()).toMatch(/Go back to Lyra/);
  await done;
  expect(await servers.test("hosted")).toMatchObject({ tools: ["whoami"] });
  const { content } = await whoami();
  expect(content).toMatch(/^you hold /);
  expect(content).not.toContain(state.access);
  expect(fs.readFileSync(path.join(p.data, "config.json"), "utf8")).not.toContain(state.access);

  state.access = "expired";
  expect(await whoami()).toMatchObject({ ok: true });
  expect(fs.readFileSync(path.join(p.data, "secrets.json"), "utf8")).toContain(state.refresh);

  Object.assign(state, { access: "expired", refresh: "revoked" });
  expect(await whoami()).toMatchObject({ error_code: "unavailable", error: expect.stringMatching(/needs a sign-in/) });
});

test("the address can be pasted from another device, and a refused sign-in leaves the earlier one", async () => {
  const { servers, state, whoami } = await hosted();
  const first = await servers.signIn("hosted");
  const address = (await fetch(first.url, { redirect: "manual" })).headers.get("location")!;
  expect(first.returned(address.replace("state=", "state=x"))).toBe(false);
  expect(first.returned(` ${address}\n`)).toBe(true);
  await first.done;

  state.refuse = true;
  const second = await servers.signIn("hosted");
  await fetch(second.url);
  await expect(second.done).rejects.toThrow(/access was denied/);
  expect(await whoami()).toMatchObject({ ok: true });
});

test("tokens do not follow a server to another address, and go when it is removed", async () => {
  const { p, servers, state, whoami } = await hosted();
  const { url, done } = await servers.signIn("hosted");
  await Promise.all([fetch(url), done]);
  const other = await oauthServer();
  other.state.access = state.access;
  p.open().settings.set(["mcpServers", "hosted", "url"], other.url);
  expect(await whoami()).toMatchObject({ error_code: "unavailable" });
  await servers.remove("hosted");
  expect(fs.readFileSync(path.join(p.data, "secrets.json"), "utf8")).not.toContain(state.access);
});

const DOCUMENT = "https://client.invalid/lyra.json";
test.each([
  [
    { client_id: "mine", client_secret: "the-client-secret" },
    { clientId: "mine", clientSecret: "the-client-secret" },
  ],
  [{ client_id: DOCUMENT }, { metadataUrl: DOCUMENT }],
])("a server with no registration takes %o, for a refresh and the next sign-in too", async (known, client) => {
  const { servers, state, whoami } = await hosted({ known });
  await expect(servers.signIn("hosted")).rejects.toMatchObject({ next: { topic: "sign-in-with-client" } });
  for (const options of [{ client }, {}]) {
    const { url, done } = await servers.signIn("hosted", options);
    await Promise.all([fetch(url), done]);
    state.access = "expired";
    expect(await whoami()).toMatchObject({ ok: true });
  }
});
