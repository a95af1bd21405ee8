import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { oauthServer } from "../../../../packages/remote-services/test/oauth-server.ts";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { freePort } from "../../../../test/serve.ts";
import { jsonLines, phone } from "../../test/phone.ts";

const EVERYTHING = path.join(
  import.meta.dirname,
  "../../../../packages/remote-services/node_modules/@modelcontextprotocol/server-everything/dist/index.js",
);
const KEY = "tok-0123456789abcdef";
const listed = async (p: ReturnType<typeof phone>) => jsonLines((await p.lyra(["mcp", "list", "--json"])).stdout);

it("adds a command, keeps its variables secret, calls it through the gate, and removes it", async () => {
  const p = phone({}, { LYRA_API_KEY: "sk-lyra-own-key" });
  const added = await p.lyra([
    "mcp",
    "add",
    "demo",
    "-e",
    `TOKEN=${KEY}`,
    "-e",
    "MODE=production",
    "--",
    process.execPath,
    EVERYTHING,
  ]);
  expect(added).toMatchObject({ code: 0, stdout: expect.stringMatching(/demo has \d+ tools/) });
  expect(fs.readFileSync(path.join(p.data, "config.json"), "utf8")).not.toContain(KEY);
  expect((await p.tool("mcp__demo__get-env", {}, [])).error_code).toBe("rejected");
  const env = JSON.parse((await p.tool("mcp__demo__get-env", {})).content);
  expect(env).toMatchObject({ TOKEN: "[secret]", MODE: "production", LYRA_INSIDE_AGENT: "1" });
  expect(env).not.toHaveProperty("LYRA_API_KEY");

  expect((await p.lyra(["mcp", "add", "DEMO", "true"])).stderr).toContain("Replace it?");
  expect((await p.lyra(["mcp", "remove", "demo"], { env: { LYRA_INSIDE_AGENT: "1" } })).code).toBe(1);
  expect((await p.lyra(["mcp", "remove", "Demo"])).code).toBe(0);
  expect(fs.readFileSync(path.join(p.data, "secrets.json"), "utf8")).not.toContain(KEY);
  expect((await p.tool("mcp__demo__get-env", {})).error_code).toBe("unknown_tool");
});

it("starts no server to list tools or to talk, and reaches one on first use that could not be when it was added", async () => {
  const model = await scriptedModel(["hello", [["mcp__late__echo", { message: "hi" }]]]);
  const p = phone(
    { "late.sh": `echo >> starts; test -f ready && exec "${process.execPath}" "${EVERYTHING}"` },
    model.env,
  );
  expect(await p.lyra(["mcp", "add", "late", "--trust-read-only", "sh", "late.sh"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("code 1"),
  });
  fs.writeFileSync(p.at("ready"), "");
  await p.lyra(["tools"]);
  await p.lyra(["run", "Hi"]);
  expect(p.text("starts")).toBe("\n");
  expect(JSON.stringify(model.requests[0])).toContain("mcp__late");
  expect((await p.lyra(["run", "Echo", "--json"])).stdout).toContain("Echo: hi");
  expect((await p.lyra(["tools", "--json"])).stdout).toContain("mcp__late__get-sum");
  expect(p.text("starts")).toBe("\n\n");
  model.close();
});

it("takes JSON as an argument, a file or input, and a URL", async () => {
  const json = (name: string) => JSON.stringify({ mcpServers: { [name]: { command: "false" } } });
  const p = phone({ "my servers.json": `\uFEFF${json("b")}\r\n` });
  const origin = `http://127.0.0.1:${await freePort()}`;
  await p.lyra(["mcp", "add", json("Brave Search")]);
  await p.lyra(["mcp", "add", "my servers.json"]);
  await p.lyra(["mcp", "add"], { input: json("c") });
  await p.lyra(["mcp", "add", "d", `${origin}/sse?key=${KEY}`, "-H", `X-Key: ${KEY}`]);
  expect(await listed(p)).toMatchObject([
    { name: "Brave-Search", command: "false" },
    { name: "b" },
    { name: "c" },
    { name: "d", url: `${origin}/[secret]`, headers: { "X-Key": "[secret]" }, sse: true },
  ]);
  expect((await p.lyra(["mcp", "test", "b"])).code).toBe(1);
});

it.each([
  [["x", "npx", "-y", "pkg"], 2, 'put "--" before'],
  [["https://a.test/mcp"], 2, "name comes first"],
  [["x", "ftp://a.test"], 1, "must start with https://"],
  [
    ['{"a": {"command": "false"}, "b": {"command": "false", "env": {"K": "<YOUR_TOKEN>"}}}'],
    1,
    "K still holds a placeholder",
  ],
])("saves nothing of %j", async (args, code, message) => {
  const p = phone();
  expect(await p.lyra(["mcp", "add", ...args])).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(await listed(p)).toEqual([]);
});

const DOCUMENT = "https://client.invalid/lyra.json";
it.each([
  [{ client_id: "mine", client_secret: KEY }, ["--client-id", "mine", "--client-secret-file", "secret.txt"]],
  [{ client_id: DOCUMENT }, ["--client-metadata", DOCUMENT]],
])(
  "signs in as the client %o, and keeps it when only the port changes",
  async (known, flags) => {
    const [{ url, state }, p] = [await oauthServer({ known }), phone({ "secret.txt": `\ufeff${KEY}\r\n` })];
    await p.lyra(["mcp", "add", "hosted", url]);
    async function login(...more: string[]) {
      const { output, ended } = p.start(["mcp", "login", "hosted", ...more]);
      await expect.poll(() => output.stdout, { timeout: 60_000 }).toMatch(/^http.*\n/);
      const page = new URL(output.stdout.trim());
      const callback = page.searchParams.get("redirect_uri");
      expect((await fetch(`${callback}?state=other&code=theirs`)).status).toBe(404);
      await fetch(page);
      return { ...(await ended), callback };
    }
    expect(await login(...flags)).toMatchObject({ code: 0, stdout: expect.stringContaining("hosted has 1 tool") });
    const port = await freePort();
    expect(await login("--callback-port", `${port}`)).toMatchObject({
      code: 0,
      callback: `http://127.0.0.1:${port}/callback`,
    });
    state.refuse = true;
    expect(await login()).toMatchObject({ code: 1, stderr: expect.stringContaining("access was denied") });
  },
  180_000,
);

it("names what is wrong with a flag of login", async () => {
  const wrong = [
    ["--client-metadata", "lyra.json"],
    ["--client-id", "a", "--client-secret-file", "."],
    ["--callback-port", "70000"],
  ];
  for (const flags of wrong) expect((await phone().lyra(["mcp", "login", "hosted", ...flags])).code).toBe(2);
});
