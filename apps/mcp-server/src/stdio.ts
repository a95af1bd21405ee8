import { formatBytes } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import {
  deserializeMessage,
  INVALID_REQUEST,
  PARSE_ERROR,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/server";
import { serveStdio as serveConnection } from "@modelcontextprotocol/server/stdio";
import { MOST_MESSAGE_BYTES, type ServerSession } from "./session.ts";

async function* linesOf(input: AsyncIterable<Buffer>): AsyncIterable<string[]> {
  let held: Buffer[] = [];
  let bytes = 0;
  for await (const piece of input) {
    const end = piece.lastIndexOf("\n") + 1;
    if (end > 0) {
      const text = Buffer.concat([...held, piece.subarray(0, end)]).toString();
      yield text.split("\n").filter((line) => line.trim() !== "");
      held = [];
      bytes = 0;
    }
    held.push(piece.subarray(end));
    bytes += piece.length - end;
    if (bytes > MOST_MESSAGE_BYTES) {
      throw new LyraError("too_large", `A message was over ${formatBytes(MOST_MESSAGE_BYTES)}. Send less at once.`);
    }
  }
}

/** Serves one client on standard input and output, until either closes or `stopped` comes. */
export async function serveStdio(session: ServerSession, stopped: Promise<void>): Promise<void> {
  // The SDK's own transport takes seconds over a long message, drops a line that it cannot read, which leaves its
  // sender waiting, and answers nothing more once its input has closed.
  const transport: Transport = {
    start: async () => {},
    send: async (message) => void process.stdout.write(serializeMessage(message)),
    close: async () => transport.onclose?.(),
  };
  const connection = serveConnection(
    (context) => {
      const server = session.createServer(context);
      session.onToolsChanged = () => server.sendToolListChanged();
      return server;
    },
    { transport },
  );
  function receive(line: string): void {
    try {
      transport.onmessage?.(deserializeMessage(line));
    } catch (error) {
      const code = error instanceof SyntaxError ? PARSE_ERROR : INVALID_REQUEST;
      void transport.send({ jsonrpc: "2.0", error: { code, message: "Send one JSON-RPC message a line." } });
    }
  }
  async function read(): Promise<void> {
    for await (const lines of linesOf(process.stdin)) lines.forEach(receive);
  }
  const outputClosed = new Promise((resolve) => process.stdout.on("error", resolve));
  await Promise.race([read(), outputClosed, stopped]).finally(() => session.close().then(connection.close));
}
