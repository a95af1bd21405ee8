import { clip, escapeLine } from "@lyra/platform";
import { type Family, LyraError, type Output, type ToolContext } from "@lyra/tool-schemas";
import { familyName } from "./names.ts";
import { toOutput } from "./result.ts";
import type { McpEndpoint, McpPresetClient, McpServer, McpSignInStore, McpTool, StartedSignIn } from "./server.ts";
import type { ClientSession } from "./session.ts";
import { toTools } from "./tools.ts";

export interface McpClientOptions {
  /** The tools seen last time. With them, only a call connects; without, so does the first listing. */
  tools?: McpTool[];
  /** Told when the server's tools turn out to be other than those known. */
  onTools?(tools: McpTool[]): void;
  /** Where `signInToMcp` put its tokens, for a server that wants OAuth. */
  signIn?: McpSignInStore;
}

export interface McpClient {
  /** The server's tools, for a gate. It is the same object until they change. */
  family(): Family;
  /** Connects unless it is connected, and gives the tools that the server has now. */
  connect(signal?: AbortSignal): Promise<McpTool[]>;
  /** Stops the server for good. Without this, it stops when the process ends. */
  close(): Promise<void>;
}

/** A client for one MCP server. It does nothing until it is used, and connects again if the server has gone. */
export function createMcpClient(server: McpServer, options: McpClientOptions = {}): McpClient {
  const lifetime = new AbortController();
  let known = options.tools;
  let family: Family | undefined;
  let session: ClientSession | undefined;
  let lastAttempt: Promise<unknown> = Promise.resolve();

  async function attempt(signal: AbortSignal): Promise<{ session: ClientSession; tools: McpTool[] }> {
    signal.throwIfAborted();
    if (!session || !(await session.alive(signal))) {
      await session?.close();
      session = await (await import("./session.ts")).openSession(server, signal, options.signIn);
    }
    const tools = await session.tools(signal);
    if (tools !== known && JSON.stringify(tools) !== JSON.stringify(known)) {
      known = tools;
      family = undefined;
      options.onTools?.(tools);
    }
    return { session, tools };
  }

  /** One attempt at a time, so that calls made together share one server. */
  function ready(signal = lifetime.signal): ReturnType<typeof attempt> {
    const next = lastAttempt.then(() => attempt(AbortSignal.any([signal, lifetime.signal])));
    lastAttempt = next.catch(() => {});
    return next;
  }

  async function call(
    tool: McpTool,
    args: Record<string, unknown>,
    context: ToolContext,
    isWhole: boolean,
  ): Promise<Output> {
    const { session, tools } = await ready(context.signal);
    const current = tools.find(({ name }) => name === tool.name);
    if (!current || (current.hint !== tool.hint && current.hint !== "read-only")) {
      const change = current ? "now says that it changes more. Call it again" : "no longer has it. Use another tool";
      throw new LyraError("conflict", `${tool.name} was not called: the MCP server ${server.name} ${change}.`);
    }
    return toOutput(await session.call(tool, args, context), isWhole);
  }

  const connect = async (signal?: AbortSignal): Promise<McpTool[]> => (await ready(signal)).tools;

  function makeFamily(): Family {
    const name = familyName(server.name);
    const names = known?.map((tool) => tool.name).join(", ");
    return {
      name,
      summary: escapeLine(clip(`MCP server${names ? `: ${names}` : ""}`, 160)),
      prefix: `${name}__`,
      onDemand: !known,
      tools: async () => toTools(server, known ?? (await connect()), call),
    };
  }

  return {
    family: () => (family ??= makeFamily()),
    connect,
    async close() {
      lifetime.abort(new LyraError("unavailable", `The MCP server ${server.name} was stopped.`));
      await lastAttempt;
      await session?.close();
    },
  };
}

/** Begins a sign-in by OAuth, which the person finishes in a browser. */
export async function signInToMcp(
  server: McpEndpoint,
  store: McpSignInStore,
  signal?: AbortSignal,
  client?: McpPresetClient,
): Promise<StartedSignIn> {
  return (await import("./sign-in.ts")).startSignIn(server, store, signal, client);
}
