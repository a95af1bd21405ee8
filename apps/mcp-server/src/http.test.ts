import { once } from "node:events";
import http from "node:http";
import { expect, test } from "vitest";
import { serve } from "../../../test/serve.ts";
import { hasEnded, INITIALIZE, phone, until, WAITS } from "../test/server.ts";

/** One raw request, since `fetch` will not set Host. Gives the reply once its headers have come. */
async function send(server: { url: string; token: string }, headers = {}, body: unknown = INITIALIZE, method = "POST") {
  const usual = {
    authorization: `Bearer ${server.token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  const request = http.request(server.url, { method, agent: false, headers: { ...usual, ...headers } });
  request.on("error", () => {}).end(method === "POST" ? JSON.stringify(body) : undefined);
  const reply: http.IncomingMessage = (await once(request, "response"))[0];
  return reply.on("error", () => {}).resume();
}
const status = async (...args: Parameters<typeof send>) => (await send(...args)).statusCode;
const newSession = async (server: { url: string; token: string }) => ({
  "mcp-session-id": (await send(server)).headers["mcp-session-id"],
});
const PING = { jsonrpc: "2.0", id: 2, method: "ping" };
const WAIT = { jsonrpc: "2.0", id: 3, method: "tools/call", params: { name: "run_command", arguments: WAITS } };

test("listens on loopback, and checks the token, Host and Origin", async () => {
  const server = await phone().http(["--allow-host", "Phone.example"]);
  const { host, hostname } = new URL(server.url);
  expect(hostname).toBe("127.0.0.1");
  for (const [headers, expected] of [
    [{}, 200],
    [{ authorization: "" }, 401],
    [{ authorization: `Bearer ${server.token}x` }, 401],
    [{ host: "localhost:9" }, 200],
    [{ host: "[::1]:9" }, 200],
    [{ host: "phone.example" }, 200],
    [{ host: "other.example" }, 403],
    [{ host: "127.0.0.1.other.example" }, 403],
    [{ origin: `http://${host}` }, 200],
    [{ origin: "http://127.0.0.1:9" }, 403],
    [{ origin: "null" }, 403],
    [{ "mcp-session-id": "unknown" }, 404],
    [{ "content-length": String(21 * 1024 * 1024) }, 413],
  ] as const) {
    expect([headers, await status(server, headers)]).toEqual([headers, expected]);
  }
});

test("keeps its token across starts, masks it, and drops one that was replaced at once", async () => {
  const p = phone();
  const first = await p.http(["--yes"]);
  const { result } = await first.connect();
  expect(JSON.stringify(await result("run_command", { command: `echo ${first.token}` }))).not.toContain(first.token);
  const second = await p.http();
  await until(() => second.output.stderr.includes(first.token));
  await p.http(["--new-token"]);
  expect(await status(first)).toBe(401);
});

test("takes a token from the variable without showing it, and refuses a short one", async () => {
  const server = await phone({}, { LYRA_MCP_TOKEN: "a-token-of-my-own-0123" }).http();
  expect([server.token, await status(server)]).toEqual(["a-token-of-my-own-0123", 200]);
  server.child.kill();
  expect(await server.ended).toMatchObject({ code: 0, stderr: expect.not.stringContaining(server.token) });
  const short = await phone({}, { LYRA_MCP_TOKEN: "1234" }).start(["--http"]).ended;
  expect(short).toMatchObject({ code: 1, stderr: expect.stringContaining("16 or more") });
});

test("says when the port is taken", async () => {
  const { port } = new URL(await serve(() => {}));
  const { ended } = phone().start(["--http", "--port", port]);
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining("--port") });
});

test("each session remembers its own pages", async () => {
  const url = await serve((_, response) => response.setHeader("content-type", "text/html").end("<p>Tide tables</p>"));
  const server = await phone().http(["--approve", "sensitive"]);
  const [reader, other] = [await server.connect(), await server.connect()];
  expect((await reader.result("read_web_page", { url })).ok).toBe(true);
  const sources = [{ title: "Tides", url }];
  expect((await reader.result("mark_web_sources", { sources })).ok).toBe(true);
  expect((await other.result("mark_web_sources", { sources })).ok).toBe(false);
});

test("a new session displaces the longest idle one, and ending one ends its work", async () => {
  const p = phone();
  const server = await p.http(["--yes"]);
  const busy = await newSession(server);
  await send(server, busy, WAIT);
  await until(() => p.has("pid"));
  const idle = await newSession(server);
  for (let count = 2; count <= 32; count++) await newSession(server);
  expect([await status(server, idle, PING), await status(server, busy, PING)]).toEqual([404, 200]);
  expect(await status(server, busy, undefined, "DELETE")).toBe(200);
  await until(() => hasEnded(p.at("pid")));
  expect(await status(server, busy, PING)).toBe(404);
});

test("a cancelled call leaves the queue, and its stream ends", async () => {
  const p = phone();
  const server = await p.http(["--ask-on-phone"]);
  const session = await newSession(server);
  const stream = await send(server, session, WAIT);
  await until(() => p.owner.approvals.list().length === 1);
  await send(server, session, { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: WAIT.id } });
  await until(() => stream.complete && p.owner.approvals.list().length === 0);
});
