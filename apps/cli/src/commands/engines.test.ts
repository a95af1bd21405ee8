import fs from "node:fs";
import { expect, test } from "vitest";
import { serve } from "../../../../test/serve.ts";
import { jsonLines, phone } from "../../test/phone.ts";

test("a SearXNG instance answers searches, and a key is kept with the secrets", async () => {
  const results = [{ title: "Tides", url: "https://a.example/", content: "At six" }];
  const url = await serve((_request, response) => response.end(JSON.stringify({ results })));
  const p = phone();
  // Should the search go on to another engine, the blocklist stops it here.
  await p.lyra(["blocklist", "add", "*.com"]);
  await p.lyra(["engines", "add", "searxng", url]);
  await p.lyra(["engines", "add", "Brave"], { input: "brave-key-123\r\n" });
  expect((await p.tool("web_search", { query: "tides" }, [])).content.engine).toBe("SearXNG");
  expect(jsonLines((await p.lyra(["engines", "--json"])).stdout)).toEqual([
    { name: "searxng", url },
    { name: "brave" },
  ]);

  const stored = (file: string) => fs.readFileSync(`${p.data}/${file}`, "utf8").includes('"brave-key-123"');
  expect([stored("config.json"), stored("secrets.json")]).toEqual([false, true]);
  await p.lyra(["engines", "remove", "brave"]);
  expect(stored("secrets.json")).toBe(false);
});
