import { clip, messageOf } from "@lyra/platform";
import { LyraError, type Progress, say } from "@lyra/tool-schemas";
import {
  type CallToolResult,
  Client,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Tool,
} from "@modelcontextprotocol/client";
import * as z from "zod";
import { quoteServer } from "../failures.ts";
import type { McpServer, McpSignInStore, McpTool } from "./server.ts";
import type { ManagedTransport } from "./transport.ts";

const MOST_TOOLS = 500;
const LONGEST_CALL_MS = 30 * 60_000;

// Looser than the SDK's, where one odd tool would cost the whole list.
const listedTool = z.object({
  name: z.string().min(1).max(500),
  description: z.string().catch(""),
  inputSchema: z.record(z.string(), z.unknown()).catch({}),
  annotations: z.object({ readOnlyHint: z.unknown().optional(), destructiveHint: z.unknown().optional() }).catch({}),
  execution: z.object({ taskSupport: z.unknown().optional() }).catch({}),
});
const toolPage = z.object({ tools: z.array(listedTool.nullable().catch(null)), nextCursor: z.string().nullish() });

export interface McpCallOptions {
  signal: AbortSignal;
  progress(update: Progress): void;
}

/** One initialised connection. Once it has closed it stays closed. */
export interface ClientSession {
  /** Whether a call sent now would find the server that this session began with. */
  alive(signal: AbortSignal): Promise<boolean>;
  /** Asks the server only at first, and after it has announced a change. */
  tools(signal: AbortSignal): Promise<McpTool[]>;
  /** Sends the call once. */
  call(tool: McpTool, args: Record<string, unknown>, options: McpCallOptions): Promise<CallToolResult>;
  close(): Promise<void>;
}

/** Waits for `work` on a timer, which also keeps the process alive meanwhile. The signal lasts only that long. */
async function within<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  outer?.throwIfAborted();
  const inner = new AbortController();
  const stopped = Promise.withResolvers<never>();
  const stop = (reason: unknown): void => {
    stopped.reject(reason);
    inner.abort(reason);
  };
  const cancel = (): void => stop(outer?.reason);
  const timer = setTimeout(stop, ms, new SdkError(SdkErrorCode.RequestTimeout, "Timed out"));
  outer?.addEventListener("abort", cancel);
  try {
    return await Promise.race([stopped.promise, work(inner.signal)]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", cancel);
  }
}

const timedOut = (error: unknown): boolean => error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;

async function listTools(client: Client, timeout: number): Promise<McpTool[]> {
  const tools = new Map<string, McpTool>();
  let cursor: string | undefined;
  while (client.getServerCapabilities()?.tools) {
    const page = await client.request({ method: "tools/list", params: { cursor } }, toolPage, { timeout });
    for (const listed of page.tools) {
      if (!listed || listed.execution.taskSupport === "required") continue;
      const { name, description, inputSchema, annotations } = listed;
      const destructive = annotations.destructiveHint === true ? "destructive" : undefined;
      const hint = annotations.readOnlyHint === true ? "read-only" : destructive;
      tools.set(name, { name, description: clip(description, 2000), inputSchema, ...(hint && { hint }) });
    }
    if (tools.size > MOST_TOOLS) throw new Error(`it has more than ${MOST_TOOLS} tools`);
    if (!page.nextCursor || page.nextCursor === cursor) break;
    cursor = page.nextCursor;
  }
  return [...tools.values()];
}

/** The server understood the request and turned it down, as one that speaks only a newer revision does. */
class HandshakeRefused extends LyraError {}

/**
 * Starts or reaches the server. The older handshake goes first: nearly every server knows it, and some exit at the
 * newer one's probe.
 */
export function openSession(server: McpServer, signal: AbortSignal, signIn?: McpSignInStore): Promise<ClientSession> {
  return connect(server, signal, "legacy", signIn).catch((error: unknown) => {
    if (!(error instanceof HandshakeRefused)) throw error;
    return connect(server, signal, "auto", signIn);
  });
}

async function connect(
  server: McpServer,
  signal: AbortSignal,
  mode: "legacy" | "auto",
  signIn?: McpSignInStore,
): Promise<ClientSession> {
  const seconds = server.timeoutSeconds ?? 60;
  const timeout = seconds * 1000;
  const link: ManagedTransport =
    "url" in server
      ? (await import("./http-transport.ts")).httpTransport(server, signIn)
      : await (await import("./stdio-transport.ts")).stdioTransport(server);
  const client = new Client({ name: "lyra", version: "1" }, { versionNegotiation: { mode }, logger: {} });
  let known: McpTool[] | undefined;
  client.setNotificationHandler("notifications/tools/list_changed", () => {
    known = undefined;
  });

  function explain(error: unknown): string {
    if (timedOut(error)) return `It was silent for ${seconds} s.`;
    const closed = !(error instanceof ProtocolError) && !client.transport;
    return closed ? link.whyClosed() : `${quoteServer(messageOf(error))}.`;
  }

  /** A step before any call, whose failure has changed nothing and ends the session. */
  async function prepare<T>(signal: AbortSignal, step: () => Promise<T>): Promise<T> {
    try {
      return await within(timeout, signal, step);
    } catch (cause) {
      const message = say`The MCP server ${server.name} did not get ready, and its command or URL may need mending. ${explain(cause)}`;
      await link.transport.close();
      signal.throwIfAborted();
      const turnedDown = cause instanceof ProtocolError || (cause instanceof SdkHttpError && cause.status === 400);
      if (turnedDown && mode === "legacy" && !client.getServerCapabilities())
        throw new HandshakeRefused("unavailable", message);
      throw link.refusal?.(cause) ?? new LyraError(timedOut(cause) ? "timeout" : "unavailable", message, { cause });
    }
  }

  function callFailure(cause: unknown, tool: McpTool): LyraError {
    const refusal = link.refusal?.(cause);
    if (refusal) {
      void client.close();
      return refusal;
    }
    if (cause instanceof ProtocolError && client.transport && !timedOut(cause)) {
      return new LyraError(
        cause.code === ProtocolErrorCode.InvalidParams ? "bad_arguments" : "failed",
        clip(cause.message, 2000),
      );
    }
    const what = say`The MCP server ${server.name} gave no result. ${explain(cause)}`;
    const harmless = server.trustReadOnly && tool.hint === "read-only";
    if (!harmless && !timedOut(cause)) {
      return new LyraError("outcome_unknown", say`${what} The call may have taken effect: check before repeating it.`);
    }
    const next = harmless
      ? say`It can be called again.`
      : say`It was told to stop, but may have acted: check before repeating it.`;
    return new LyraError(timedOut(cause) ? "timeout" : "failed", say`${what} ${next}`);
  }

  await prepare(signal, () => client.connect(link.transport, { timeout }));
  return {
    async alive(signal) {
      // The newer revision has no session to lose.
      if (!client.transport || !("url" in server) || client.getProtocolEra() === "modern")
        return client.transport !== undefined;
      // Finding a restart here spares the call, which could not be sent a second time.
      const ping = (): Promise<unknown> => client.ping();
      return within(Math.min(timeout, 10_000), signal, ping).then(
        () => true,
        (error: unknown) => {
          signal.throwIfAborted();
          return error instanceof ProtocolError && error.code === ProtocolErrorCode.MethodNotFound;
        },
      );
    },
    async tools(signal) {
      // The newer revision announces no change unasked.
      if (client.getProtocolEra() === "modern") known = undefined;
      known ??= await prepare(signal, () => listTools(client, timeout));
      return known;
    },
    call(tool, args, { signal, progress }) {
      const send = (inner: AbortSignal): Promise<CallToolResult> =>
        client.callTool(
          { name: tool.name, arguments: args },
          {
            toolDefinition: { name: tool.name, inputSchema: tool.inputSchema as Tool["inputSchema"] },
            signal: inner,
            timeout,
            resetTimeoutOnProgress: true,
            onprogress: ({ progress: done, total, message }) =>
              progress({ done, total, message: message && quoteServer(message) }),
          },
        );
      return within(LONGEST_CALL_MS, signal, send).catch((cause: unknown) => {
        if (!signal.aborted) throw callFailure(cause, tool);
        throw new LyraError("cancelled", say`Cancelled. The server was told to stop, but may have acted already.`);
      });
    },
    async close() {
      // A courtesy, so neither a failure nor a slow server matters.
      await within(1000, undefined, async () => client.transport && link.leave?.()).catch(() => {});
      await client.close();
    },
  };
}
