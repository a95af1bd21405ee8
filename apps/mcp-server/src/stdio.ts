import { formatBytes } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { MOST_MESSAGE_BYTES, type ServerSession } from "./session.ts";

const { Readable } = process.getBuiltinModule("node:stream");

/** Holds pieces back until a line ends. The SDK would copy all that it has at each one, which takes seconds. */
async function* wholeLines(input: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let held: Buffer[] = [];
  let bytes = 0;
  for await (const piece of input) {
    const end = piece.lastIndexOf("\n") + 1;
    if (end > 0) {
      yield Buffer.concat([...held, piece.subarray(0, end)]);
      [held, bytes] = [[], 0];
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
  const input = Readable.from(wholeLines(process.stdin));
  const transport = new StdioServerTransport(input, process.stdout, { maxBufferSize: Number.POSITIVE_INFINITY });
  const ended = new Promise<void>((resolve, reject) => {
    input.on("end", resolve).on("error", reject);
    process.stdout.on("error", () => resolve());
  });
  // The SDK drops a line that it cannot read, which would leave its sender waiting.
  transport.onerror = (error) => {
    if (error.name !== "SyntaxError" && error.name !== "ZodError") return;
    const code = error.name === "SyntaxError" ? ErrorCode.ParseError : ErrorCode.InvalidRequest;
    void transport.send({ jsonrpc: "2.0", error: { code, message: "Send one JSON-RPC message a line." } });
  };
  await session.connect(transport);
  await Promise.race([ended, stopped]).finally(session.close);
}
