import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { freePort, serve } from "../../../../test/serve.ts";
import { EVERYTHING, mcpGate } from "../../test/mcp.ts";

// The reference server has no setting for its address, and would listen on every one.
const ON_LOOPBACK = `data:text/javascript,import { Server } from "node:net"; const { listen } = Server.prototype;
  Server.prototype.listen = function (port, ready) { return listen.call(this, Number(port), "127.0.0.1", ready); };`;

async function startEverything(mode: string, port: number) {
  const child = spawn(process.execPath, ["--import", ON_LOOPBACK, EVERYTHING, mode], {
    env: { PORT: String(port) },
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  await new Promise((ready) => child.stderr.on("data", (text) => /port/.test(text) && ready(text)));
  const exited = once(child, "exit");
  return () => (child.kill("SIGKILL"), exited);
}

describe.each([
  ["streamableHttp", "/mcp", false],
  ["sse", "/sse", true],
])("the reference server over %s", (mode, path, sse) => {
  it("works again after a restart, and reports a call that a crash cut off", async () => {
    const port = await freePort();
    let kill = await startEverything(mode, port);
    const { gate } = mcpGate({ name: "web", url: `http://127.0.0.1:${port}${path}`, sse });
    const echo = () => gate.call("mcp__web__echo", { message: "hi" });
    expect((await echo()).content).toBe("Echo: hi");
    await kill();
    kill = await startEverything(mode, port);
    expect((await echo()).content).toBe("Echo: hi");

    const long = { duration: 100, steps: 1000 };
    const cut = await gate.call("mcp__web__trigger-long-running-operation", long, { progress: () => void kill() });
    expect(cut.error_code).toBe("outcome_unknown");
    // A dying process can still accept a connection.
    await kill();
    expect(await echo()).toMatchObject({
      error_code: "unavailable",
      error: expect.stringMatching(/refused/i),
    });
  });

  it("does not keep a finished process alive", async () => {
    const port = await freePort();
    await startEverything(mode, port);
    const script = `
      import { createMcpClient } from ${JSON.stringify(new URL("index.ts", import.meta.url))};
      const tools = await createMcpClient({ name: "web", url: "http://127.0.0.1:${port}${path}", sse: ${sse} }).connect();
      console.log(tools[0].name);`;
    const flags = ["--conditions=lyra-source", "--input-type=module", "-e", script];
    expect((await promisify(execFile)(process.execPath, flags)).stdout).toBe("echo\n");
  });
});

/** A server with sessions and one tool. `onCall` may answer in its place. */
async function sessionServer() {
  const state = {
    session: 1,
    seen: [] as string[],
    onCall: undefined as ((response: ServerResponse) => unknown) | undefined,
  };
  const url = await serve(async (request, response) => {
    if (request.headers.authorization !== "Bearer key") return void response.writeHead(401).end("who are you?");
    if (request.method === "GET") return void response.writeHead(405).end();
    const { id, method, params }: any = request.method === "POST" ? await json(request) : { method: "leave" };
    if (method !== "initialize" && request.headers["mcp-session-id"] !== String(state.session))
      return void response.writeHead(404).end();
    if (/^initialize|call|leave|cancel/.test(method)) state.seen.push(method);
    if (id === undefined) return void response.writeHead(202).end();
    if (method === "tools/call" && state.onCall) return void state.onCall(response);
    const serverInfo = { name: "s", version: "1" };
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
      "tools/list": { tools: [{ name: "write", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "written" }] },
    }[method as string];
    const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
    response.writeHead(200, { "content-type": "application/json", "mcp-session-id": String(state.session) });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  });
  return { state, server: { name: "s", url, headers: { Authorization: "Bearer key" } } };
}

describe("sessions", () => {
  it("initialises again when the old session is answered with 404, and ends the new one on close", async () => {
    const { state, server } = await sessionServer();
    const { gate, client } = mcpGate(server);
    await gate.call("mcp__s__write");
    state.session++;
    expect((await gate.call("mcp__s__write")).content).toBe("written");
    await client.close();
    expect(state.seen).toEqual(["initialize", "tools/call", "initialize", "tools/call", "leave"]);
  });

  it.each<[string, (response: ServerResponse) => unknown, string]>([
    ["404", (response) => response.writeHead(404).end(), "unavailable"],
    ["502", (response) => response.writeHead(502).end(), "outcome_unknown"],
    ["a dropped connection", (response) => response.destroy(), "outcome_unknown"],
  ])("never repeats a call that met %s, and the next one works", async (_, onCall, code) => {
    const { state, server } = await sessionServer();
    const { gate } = mcpGate(server);
    state.onCall = onCall;
    expect((await gate.call("mcp__s__write")).error_code).toBe(code);
    expect(state.seen).toEqual(["initialize", "tools/call"]);
    state.onCall = undefined;
    expect((await gate.call("mcp__s__write")).ok).toBe(true);
  });

  it("gives up on a silent call, and tells the server", async () => {
    const { state, server } = await sessionServer();
    state.onCall = () => {};
    const result = await mcpGate({ ...server, timeoutSeconds: 3 }).gate.call("mcp__s__write");
    expect(result).toMatchObject({ error_code: "timeout", error: expect.stringContaining("may have acted") });
    await expect.poll(() => state.seen, { timeout: 20_000 }).toContain("notifications/cancelled");
  });

  it("names a wrong key", async () => {
    const { server } = await sessionServer();
    await expect(mcpGate({ ...server, headers: {} }).client.connect()).rejects.toThrow(
      /HTTP 401.*header that holds its key/,
    );
  });

  it("takes no headers to another origin", async () => {
    const { state, server } = await sessionServer();
    const url = await serve((_, response) => response.writeHead(307, { location: server.url }).end());
    await expect(mcpGate({ ...server, url }).client.connect()).rejects.toThrow("HTTP 307");
    expect(state.seen).toEqual([]);
  });
});
