// A card names a file in shared storage by its absolute path. Whatever reads it checks that it lies there.
import { isAbsolute } from "node:path";
import type { FileSource, ToolResult } from "@lyra/tool-schemas";
import type { AppHost } from "./api/procedure.ts";

type Host = Pick<AppHost, "lyra" | "owner">;

async function isOutsideWorkspace({ lyra }: Host, path: string): Promise<boolean> {
  return isAbsolute(path) && !path.startsWith(`${(await lyra.files().folder(".")).real}/`);
}

/** A tool's read of a file in either place. `waiting` is the call of a script that has not been approved yet. */
export async function lookAt<Args extends { path: string; waiting?: string }>(
  host: Host,
  tool: string,
  { waiting, ...args }: Args,
): Promise<ToolResult> {
  return host.owner.look((await isOutsideWorkspace(host, args.path)) ? `global_${tool}` : tool, args, waiting);
}

export async function sourceAt(host: Host, path: string): Promise<FileSource> {
  return ((await isOutsideWorkspace(host, path)) ? host.owner.sharedFiles() : host.lyra.files()).source(path);
}
