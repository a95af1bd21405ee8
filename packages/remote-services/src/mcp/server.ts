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

/** For a server that does not let clients register themselves. */
export interface McpPresetClient {
  /** A client that was registered with it by hand. */
  clientId?: string;
  clientSecret?: string;
  /** Or else the `https:` address of a client metadata document. */
  metadataUrl?: string;
  /** That of the client's redirect address, `http://127.0.0.1:PORT/callback`. By default any free one. */
  port?: number;
}

/** What a sign-in by OAuth leaves behind. All of it is secret. */
export interface McpSignIn {
  /** The URL that it is good for. */
  server: string;
  redirect: string;
  client?: { client_id?: string; client_secret?: string };
  /** There if the client was given, so that the next sign-in uses it too. */
  preset?: Pick<McpPresetClient, "metadataUrl" | "port">;
  tokens?: { access_token: string; refresh_token?: string };
}

/** Where a sign-in is kept. It is written again whenever its tokens are refreshed. */
export interface McpSignInStore {
  read(): McpSignIn | undefined;
  write(signIn: McpSignIn): void;
}

export interface StartedSignIn {
  /** The page for the person to open. */
  url: string;
  /** For a browser on another device: takes the address that it ended at, and says whether that is the right one. */
  returned(address: string): boolean;
  /** Settles once the tokens are stored, or after ten minutes. */
  done: Promise<void>;
}
