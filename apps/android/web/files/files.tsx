import type { VNode } from "preact";
import { Folder } from "./folder.tsx";
import { Viewer } from "./viewer.tsx";

/** A folder's address ends in a slash, and so in an empty part. A file in shared storage has its absolute path. */
export function Files({ path: parts }: { path: string[] }): VNode {
  const path = parts.join("/");
  const folder = path.replace(/^\/+/, "");
  return parts.at(-1) ? <Viewer key={path} path={path} /> : <Folder key={folder} folder={folder} />;
}
