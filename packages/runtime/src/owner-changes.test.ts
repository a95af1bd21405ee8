import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { phone } from "../test/phone.ts";

const profile = { api: "openai-chat", baseUrl: "http://127.0.0.1:1/v1?key=hidden-1", model: "m", apiKey: "hidden-2" };

test("each change by hand is logged as the owner's, with no secret and no memory's text", async () => {
  const lyra = phone().open();
  await lyra.tools.set("root", true);
  lyra.blocklist.add(["https://ads.example/?t=hidden-3"]);
  lyra.blocklist.remove(["ads.example"]);
  lyra.settings.setText("maxSteps", "9");
  lyra.models.save("own", profile);
  lyra.settings.set(["models", "own", "headers"], { "X-Key": "hidden-4" });
  lyra.searchEngines.set("brave", "hidden-5");
  await (await lyra.mcpServers()).add({ name: "notes", command: "notes", env: { KEY: "hidden-6" } });
  const { id } = lyra.memories.save({ content: "hidden-7" });
  lyra.memories.delete(id);
  lyra.mcpToken({ renew: true });
  lyra.mcpToken();
  lyra.memories.list();
  await (await lyra.service()).start();

  const calls = (await lyra.audit.search({ from: "owner", only: "changes" })).reverse();
  expect(calls.map(({ summary }) => summary)).toEqual([
    "Switch on root",
    "Block ads.example",
    "Unblock ads.example",
    "Set maxSteps to 9",
    "Save the profile own: m at 127.0.0.1:1",
    "Set models.own.headers",
    "Set up the search engine brave",
    "Add the MCP server notes",
    "Save a memory",
    `Delete the memory ${id}`,
    "Renew the MCP server's token",
    "Start the background service",
  ]);
  expect(calls.every(({ ok, by }) => ok && by === "owner")).toBe(true);
  expect(JSON.stringify([...lyra.audit.rows()])).not.toContain("hidden");
});

test("a change that fails throws as ever, and its row holds only the code", async () => {
  const lyra = phone().open();
  expect(() => lyra.settings.setText("apiKey", "hidden")).toThrow("apiKey");
  await expect(lyra.tools.set("nothing", true)).rejects.toThrow("no tool or family");
  expect(await lyra.audit.search()).toMatchObject([
    { ok: false, error_code: "not_found" },
    { ok: false, summary: "Set apiKey" },
  ]);
  expect(JSON.stringify([...lyra.audit.rows()])).not.toContain("hidden");
});

test("a change that cannot be logged is not made", () => {
  const lyra = phone().open();
  fs.mkdirSync(path.join(lyra.places().data, "audit.db"), { recursive: true });
  expect(() => lyra.blocklist.add(["ads.example"])).toThrow("audit log could not be written");
  expect(lyra.blocklist.list()).toEqual([]);
});
