import type { JsonSchema } from "@lyra/tool-schemas";

interface CommonSettings {
  name: string;
  /** Lets the tools that the server marks read-only run unasked. */
  trustReadOnly?: boolean;
  /** How long to wait for the server to start, or for any sign of a call's progress. 60 by default. */
  timeoutSeconds?: number;
}

/** A server that is started as a program, and spoken to on its standard input and output. */
export interface McpProgram extends CommonSettings {
  command: string;
  args?: string[];
  /** All that it gets beyond the variables that any program needs, such as `PATH` and `HOME`. */
  env?: Record<string, string>;
  /** The home folder by default. */
  cwd?: string;
}

/** A server that is reached over streamable HTTP. */
export interface McpEndpoint extends CommonSettings {
  url: string;
  headers?: Record<string, string>;
  /** It speaks the older HTTP+SSE transport instead. */
  sse?: boolean;
}

export type McpServer = McpProgram | McpEndpoint;

/** One of a server's tools, as JSON that can be kept so that listing them needs no connection. */
export interface McpTool {
  /** The server's own name for it. */
  name: string;
  description: string;
  inputSchema: JsonSchema;
  /** What the server says of it. */
  hint?: "read-only" | "destructive";
}
