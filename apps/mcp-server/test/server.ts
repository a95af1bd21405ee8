import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { openLyra } from "@lyra/runtime";
import {
  Client,
  type ElicitResult,
  type RequestOptions,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished, vi } from "vitest";
import { scratch } from "../../../test/scratch.ts";

/** The built CLI, which `npm test` builds first, has the server as its second program. */
export const LYRA_BIN = process.env.LYRA_BIN ?? path.join(import.meta.dirname, "../../cli/dist/lyra.js");
export const MCP_BIN = path.join(path.dirname(LYRA_BIN), "lyra-mcp.js");

type Answerer = (message: string, signal: AbortSignal) => ElicitResult["action"] | Promise<ElicitResult["action"]>;

export const until = <Value>(check: () => Value) => vi.waitUntil(check, { timeout: 40_000 });

async function connectOver(transport: Transport, answer?: Answerer, modern = false) {
  const versionNegotiation = { mode: modern ? { pin: "2026-07-28" } : "legacy" } as const;
  const client = new Client(
    { name: "test", version: "1" },
    { capabilities: answer ? { elicitation: {} } : {}, versionNegotiation },
  );
  if (answer) {
    client.setRequestHandler("elicitation/create", async ({ params }, { mcpReq: { signal } }) => ({
      action: await answer(params.message, signal),
    }));
  }
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = (name: string, args: Record<string, unknown> = {}, options?: RequestOptions): Promise<any> =>
    client.callTool({ name, arguments: args }, options);
  return {
    client,
    call,
    result: async (...args: Parameters<typeof call>) => (await call(...args)).structuredContent,
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
  };
}

/** A throw-away phone whose workspace holds `files`. `owner` is Lyra in another process than the server's. */
export function phone(files: Record<string, string | Uint8Array> = {}, moreEnv: Record<string, string> = {}) {
  const home = scratch(Object.fromEntries(Object.entries(files).map(([name, text]) => [`Lyra/${name}`, text])));
  const at = (name: string) => path.join(home, "Lyra", name);
  fs.mkdirSync(at("."), { recursive: true });
  const env = { PATH: process.env.PATH!, HOME: home, LYRA_WORKSPACE: at("."), ...moreEnv };
  const owner = openLyra({ env });
  onTestFinished(() => owner.close());

  function start(flags: string[], program = [MCP_BIN]) {
    const child = spawn(process.execPath, [...program, ...flags], { env });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) child[name].on("data", (text) => (output[name] += text));
    child.stdin.on("error", () => {});
    const ended = once(child, "close").then(([code]) => ({ ...output, code }));
    onTestFinished(async () => void (child.kill(), await ended));
    return { child, output, ended };
  }

  async function http(flags: string[] = []) {
    const server = start(["--http", "--port", "0", ...flags]);
    const url = await until(() => /^(http\S+)\n/.exec(server.output.stdout)?.[1]);
    const token = owner.mcpToken();
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    const connect = (answer?: Answerer, modern = false) =>
      connectOver(new StreamableHTTPClientTransport(new URL(url), { requestInit }), answer, modern);
    return { ...server, url, token, connect };
  }

  async function connect(over: string, flags: string[] = [], answer?: Answerer) {
    const modern = over.endsWith("2026");
    if (over.startsWith("http")) return (await http(flags)).connect(answer, modern);
    return connectOver(
      new StdioClientTransport({ command: process.execPath, args: [MCP_BIN, ...flags], env }),
      answer,
      modern,
    );
  }

  return { home, env, at, has: (name: string) => fs.existsSync(at(name)), owner, start, http, connect };
}

export const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
};

/** A command that writes its process id to `pid`, and then waits. */
export const WAITS = { command: "echo $$ > pid.new; mv pid.new pid; exec sleep 300" };

export function hasEnded(pidFile: string): boolean {
  const pid = Number(fs.readFileSync(pidFile, "utf8"));
  try {
    return !process.kill(pid, 0);
  } catch {
    return true;
  }
}
