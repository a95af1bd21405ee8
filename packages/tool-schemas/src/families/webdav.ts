import { remoteFileSchemas } from "../remote-files.ts";

export const { listServers, list, search, download, upload } = remoteFileSchemas("webdav", "webdav", "WebDAV");
