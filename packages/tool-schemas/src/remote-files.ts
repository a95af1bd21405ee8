import * as z from "zod";
import type { ToolSchema } from "./tool.ts";

const server_id = z.string().min(1);
const remotePath = z.string().max(4096);
const transfer = z.strictObject({
  server_id,
  remote_path: remotePath.min(1).describe("With the file's name"),
  local_path: z.string().min(1).describe("In the workspace, with the file's name"),
});
const inputs = {
  listServers: z.strictObject({}),
  list: z.strictObject({ server_id, path: remotePath.optional() }),
  search: z.strictObject({
    server_id,
    query: z.string().trim().min(1).max(500),
    path: remotePath.optional(),
    limit: z.int().positive().optional().describe("Default 50, at most 500"),
  }),
  download: transfer,
  upload: transfer,
};

export type RemoteFileSchemas = { [Key in keyof typeof inputs]: ToolSchema<z.output<(typeof inputs)[Key]>> };

/** The five tools that each family of file servers has. */
export function remoteFileSchemas(family: string, prefix: string, protocols: string): RemoteFileSchemas {
  const reads = { family, maxRisk: "safe", concurrent: true, scriptable: true } as const;
  const writes = { family, maxRisk: "destructive", scriptable: true } as const;
  return {
    listServers: {
      ...reads,
      name: `list_${prefix}_servers`,
      description: `List the user's ${protocols} servers and their ids.`,
      input: inputs.listServers,
      returns: "{servers: [{id, url}]}",
    },
    list: {
      ...reads,
      name: `${prefix}_list`,
      description: `List a folder over ${protocols}. Without path, the account's own folder.`,
      input: inputs.list,
      returns: "{path, entries: [{name, kind, size, modified}]}",
    },
    search: {
      ...reads,
      name: `${prefix}_search`,
      description: `Find files over ${protocols} by name, extension or path fragment, never by contents.`,
      input: inputs.search,
      returns: "{matches: [{path, kind, size, modified}]}",
    },
    download: {
      ...writes,
      name: `${prefix}_download_to_workspace`,
      description: `Download one file over ${protocols}.`,
      input: inputs.download,
    },
    upload: {
      ...writes,
      name: `${prefix}_upload_from_workspace`,
      description: `Upload one file over ${protocols}. Makes parent folders, and replaces a file of that name.`,
      input: inputs.upload,
    },
  };
}
