import type { LyraError } from "@lyra/tool-schemas";
import type { Transport } from "@modelcontextprotocol/client";

export const LARGEST_MESSAGE = 16 * 1024 * 1024;

/** The way to a server. It never keeps the process alive: only the timer of a request that waits does that. */
export interface ManagedTransport {
  transport: Transport;
  /** Why the transport closed by itself, in a sentence. */
  whyClosed(): string;
  /** The error to report, if this one shows that a request never reached the server's tools. */
  refusal?(error: unknown): LyraError | undefined;
  /** Tells the server that its session is over. */
  leave?(): Promise<void>;
}
