import { expect, test } from "vitest";
import { serve } from "../../../../test/serve.ts";
import { jsonLines, phone } from "../../test/phone.ts";

test("hosts are typed freely, hold for the tools at once, and can be removed", async () => {
  const url = (await serve((_request, response) => response.end("open"))).replace("127.0.0.1", "localhost");
  const p = phone();
  await p.lyra(["blocklist", "add", "HTTP://LocalHost.:80/x", "*.Bücher.example", "localhost"]);
  const listed = async () => jsonLines((await p.lyra(["blocklist", "--json"])).stdout).map(({ host }) => host);
  expect(await listed()).toEqual(["localhost", "*.localhost", "*.xn--bcher-kva.example"]);
  expect((await p.tool("read_web_page", { url })).error_code).toBe("blocked");

  expect((await p.lyra(["blocklist", "add", "ok.example", "not a host"])).code).toBe(1);
  expect((await p.lyra(["blocklist", "remove", "localhost", "other.example"])).stderr).toMatch(/not on the blocklist/);
  await p.lyra(["blocklist", "remove", "LOCALHOST"]);
  expect(await listed()).toEqual(["*.xn--bcher-kva.example"]);
  expect((await p.tool("read_web_page", { url })).content.text).toBe("open");
});
