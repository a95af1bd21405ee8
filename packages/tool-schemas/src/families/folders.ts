import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const folder = z.string().min(1).max(4096);

export const copyFolder = {
  family: "folders",
  name: "copy_folder",
  description:
    "Copy what is new or changed in one folder into another, with dates. Deletes nothing, and leaves a newer file. Each side is a workspace path, a full path in shared storage, or ACCOUNT:path on WebDAV, SFTP or FTP. After a cut, call again to carry on.",
  input: z.strictObject({
    from: folder,
    to: folder.describe("Gets the contents of from. Made if missing"),
    glob: z.string().optional().describe("Only these files; **/*.jpg goes into subfolders"),
  }),
  maxRisk: "destructive",
  scriptable: true,
  returns: "{copied, skipped, newer?: [name], left_out?: [{name, reason}]}; {planned: true} for an upload",
} satisfies ToolSchema;
