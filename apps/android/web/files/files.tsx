import type { VNode } from "preact";
import { Folder } from "./folder.tsx";
import { Viewer } from "./viewer.tsx";

/** A folder's address ends in a slash, and so in an empty part. */
export function Files({ path: parts }: { path: string[] }): VNode {
  const path = parts.join("/").replace(/^\/+/, "");
  return parts.at(-1) ? <Viewer key={path} path={path} /> : <Folder key={path} folder={path} />;
}
