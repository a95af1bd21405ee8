import { href } from "../route.ts";
import type { IconName } from "../ui/icon.tsx";

// SVG is no picture here, since it can hold a script. It is shown as text.
const KINDS = {
  picture: /\.(png|jpe?g|gif|webp|avif|bmp|hei[cf])$/i,
  audio: /\.(mp3|m4a|aac|wav|ogg|oga|opus|flac|amr)$/i,
  video: /\.(mp4|m4v|mov|webm|mkv|3gp)$/i,
  document: /\.(pdf|docx?|xls[xm]?|pptx?|od[tsp]|rtf|epub|eml)$/i,
  archive: /\.(zip|tar|tar\.gz|tgz)$/i,
  markdown: /\.(md|markdown)$/i,
};

export type Kind = keyof typeof KINDS | "text";

export const kindOf = (name: string): Kind =>
  (Object.entries(KINDS).find(([, ending]) => ending.test(name))?.[0] as Kind | undefined) ?? "text";

const ICONS: Partial<Record<Kind, IconName>> = {
  picture: "picture",
  audio: "play",
  video: "play",
  document: "book",
  archive: "box",
};

/** A folder's path ends in a slash. */
export const iconOf = (path: string): IconName => (path.endsWith("/") ? "files" : (ICONS[kindOf(path)] ?? "file"));

export const addressOf = (path: string): string => href("files", ...path.split("/"));

export const nameOf = (path: string): string => path.split("/").findLast(Boolean) ?? "";

/** With its slash, or empty for the workspace. */
export const folderOf = (path: string): string => path.replace(/[^/]*\/?$/, "");
