import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { createGlobalAccess, createWorkspaceAccess } from "@lyra/workspace-fs";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { fakeWeb, type Route, redirectTo, reply } from "../../test/fake-web.ts";

const url = "http://a.example/f";
const tool = "download_file";

async function setUp(routes: Record<string, Route> = {}) {
  const root = scratch({ "Lyra/old.txt": "old" });
  const workspace = path.join(root, "Lyra");
  const places = { workspace: createWorkspaceAccess({ workspace }), global: createGlobalAccess({ root }) };
  const web = await fakeWeb({ [url]: reply("new"), ...routes }, places);
  return { ...web, root, workspace, text: (name: string) => fs.readFileSync(path.resolve(workspace, name), "utf8") };
}

test("the card shows the URL, the path and the replacement, and nothing shows a header's value", async () => {
  const web = await setUp();
  const sha256 = createHash("sha256").update("new").digest("hex");
  const args = { url, path: "old.txt", sha256: `SHA256:${sha256.toUpperCase()}`, headers: { "X-Key": "hunter2" } };
  expect((await web.no(tool, args)).error_code).toBe("rejected");
  expect(web.requests).toEqual([]);
  expect(web.asked[0].preview.text.split("\n")).toEqual([
    expect.stringMatching(/^All that old.txt holds now is replaced \(3 B, last changed/),
    `From: ${url}`,
    `To: ${web.workspace}/old.txt (replaces the file that is there)`,
    "Header: x-key: [secret]",
    `SHA-256: ${sha256}`,
  ]);
  expect((await web.yes(tool, args)).content).toEqual({
    path: "old.txt",
    destination: "workspace",
    replaced: true,
    bytes: 3,
    sha256,
  });
  expect(web.text("old.txt")).toBe("new");
  expect(JSON.stringify([web.asked, web.audit])).not.toContain("hunter2");
});

test("headers follow a redirect within the origin, and never come back after leaving it", async () => {
  const web = await setUp({
    "http://a.example/1": redirectTo("/2"),
    "http://a.example/2": redirectTo("http://a.example:8080/3"),
    "http://a.example:8080/3": redirectTo(url),
  });
  await web.yes(tool, { url: "http://a.example/1", path: "a", headers: ["Authorization: Bearer t:1"] });
  expect(web.requests.map(({ headers }) => headers.authorization)).toEqual([
    "Bearer t:1",
    "Bearer t:1",
    undefined,
    undefined,
  ]);
});

test.each([[["Bearer hunter2"]], [["A: hunter2\r\nB: c"]], [{ A: "hunter2\n\nGET /" }], [{ Host: "hunter2" }]])(
  "the headers %j are refused, unquoted",
  async (headers) => {
    const result = await (await setUp()).yes(tool, { url, path: "a", headers });
    expect(result).toMatchObject({ error_code: "bad_arguments", error: expect.not.stringContaining("hunter2") });
  },
);

test.each<[string, Route, object, string]>([
  ["a wrong checksum", reply("new"), { sha256: "0".repeat(64) }, "failed"],
  ["a 500", reply("oops", {}, 500), {}, "failed"],
  ["a broken transfer", (response) => response.write("ne", () => response.destroy()), {}, "failed"],
  ["the time limit", (response) => response.write("ne"), { timeout_seconds: 0.2 }, "timeout"],
])("%s leaves the workspace as it was", async (_name, route, args, code) => {
  const web = await setUp({ [url]: route });
  for (const target of ["old.txt", "new/folder/a"]) {
    expect((await web.yes(tool, { url, path: target, ...args })).error_code).toBe(code);
  }
  expect([fs.readdirSync(web.workspace), web.text("old.txt")]).toEqual([["old.txt"], "old"]);
});

test("an absolute path needs no destination, and a relative one keeps to its own", async () => {
  const web = await setUp();
  await web.yes(tool, { url, path: "Download/a", destination: "global" });
  await web.yes(tool, { url, path: path.join(web.root, "b") });
  await web.yes(tool, { url, path: path.join(web.workspace, "deep/c") });
  expect(["../Download/a", "../b", "deep/c"].map(web.text)).toEqual(["new", "new", "new"]);
  for (const args of [{ path: "../d" }, { path: path.join(web.root, "d"), destination: "workspace" }]) {
    expect((await web.yes(tool, { url, ...args })).error_code).toBe("invalid_path");
  }
});

test("a standing rule for a host does not let private data go there, in the URL or in headers", async () => {
  const web = await setUp();
  await web.answering({ approved: true, remember: "always" })(tool, { url, path: "in/a" });
  web.state.privateData = true;
  expect((await web.no(tool, { url, path: "in/b" })).ok).toBe(true);
  for (const args of [{ url: `${url}?pin=4711` }, { url, headers: { "X-Pin": "4711" } }]) {
    expect((await web.no(tool, { path: "in/c", ...args })).error_code).toBe("rejected");
    expect(web.asked.at(-1).preview.text).toMatch(/private data/);
  }
});

test("a folder of the workspace that is named like shared storage's is not passed off as that", async () => {
  const web = await setUp({ "http://a.example/f": "new" });
  const { content } = await web.yes("download_file", { url: "http://a.example/f", path: "Download/x" });
  expect(content).toMatchObject({ destination: "workspace", note: expect.stringContaining('destination "global"') });
  expect(web.asked[0].summary).toMatch(/Download\/x in the workspace$/);
});
