import type { Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/transfer";
import { type RemoteFileToolOptions, remoteFileTools } from "../files/tools.ts";

/** The `transfer` family, for `ftp://`, `ftps://`, `sftp://` and `ssh://` accounts. */
export function createTransferTools(options: RemoteFileToolOptions): Tool[] {
  return remoteFileTools("transfer", schemas, options);
}
