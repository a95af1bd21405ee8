import { remoteFileSchemas } from "../remote-files.ts";

export const { listServers, list, search, download, upload } = remoteFileSchemas(
  "transfer",
  "file_transfer",
  "FTP, FTPS or SFTP",
);
