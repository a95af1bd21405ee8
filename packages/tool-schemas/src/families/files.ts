import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const reads = { family: "files", maxRisk: "safe", concurrent: true, scriptable: true } as const;
const adds = { family: "files", maxRisk: "changes", scriptable: true } as const;
// Replacing or deleting a file too large to keep a copy of cannot be undone.
const replaces = { family: "files", maxRisk: "destructive", scriptable: true } as const;

const path = z.string();
const query = z.string().min(1);
const text = z.string().optional();
const lines = z.array(z.string()).optional();
const flag = z.boolean().optional();
// A refinement, since a `minimum` on each would be sent with every request.
const count = z
  .int()
  .refine((value) => value >= 1, "must be 1 or more")
  .optional();
const offset = z
  .int()
  .refine((value) => value >= 0, "must be 0 or more")
  .optional();
const content = { path, content: text, content_lines: lines, ensure_trailing_newline: flag };

export const listDirectory = {
  ...reads,
  name: "list_directory",
  returns: '{path, entries: [{name, kind: "file"|"folder", size, modified}]}, each name relative to path',
  essential: true,
  short: { description: 'List a folder. "." is the root.', arguments: ["path"] },
  description: 'List a folder. "." is the root.',
  input: z.strictObject({
    path,
    sort: z.enum(["name", "modified", "size"]).optional(),
    glob: text,
    depth: count,
    offset,
  }),
} satisfies ToolSchema;

export const readFile = {
  ...reads,
  name: "read_file",
  returns: "a string",
  essential: true,
  short: { description: "Read a text file.", arguments: ["path"] },
  description: "Read a text file up to 1 MiB. encoding: e.g. gbk.",
  input: z.strictObject({ path, encoding: text }),
} satisfies ToolSchema;

export const readFileLines = {
  ...reads,
  name: "read_file_lines",
  returns: "a string of numbered lines",
  description: "Read numbered lines.",
  input: z.strictObject({ path, start_line: count, line_count: count, encoding: text }),
} satisfies ToolSchema;

export const getFileInfo = {
  ...reads,
  name: "get_file_info",
  returns: "{path, kind, size, modified, sha256?, taken?, width?, height?, files?}",
  description: "Kind, size, modified time; a photo's date and pixels; a folder's totals.",
  input: z.strictObject({ path, sha256: flag }),
} satisfies ToolSchema;

export const searchFiles = {
  ...reads,
  name: "search_files",
  returns: "{matches: [path]}",
  essential: true,
  short: { description: "Find files by one word of their name.", arguments: ["query"] },
  description: "Find files by part of a name or path.",
  input: z.strictObject({ query, path: text, offset }),
} satisfies ToolSchema;

export const searchText = {
  ...reads,
  name: "search_text",
  returns: '{matches: ["path:line: text"]}',
  essential: true,
  short: { description: "Find which files mention a word, by searching inside them.", arguments: ["query"] },
  description: "Search file contents. Lower case matches any case.",
  input: z.strictObject({ query, path: text, glob: text, regex: flag }),
} satisfies ToolSchema;

export const viewImage = {
  ...reads,
  name: "view_image",
  description: "See a picture. Past 6, earlier steps' pictures leave your view: note what each shows first.",
  input: z.strictObject({ path, offset }),
} satisfies ToolSchema;

export const writeFile = {
  ...replaces,
  name: "write_file",
  essential: true,
  short: { description: "Create or replace a text file. path is its name.", arguments: ["path", "content"] },
  description: "Create or replace a file, with content or content_lines. Makes folders.",
  input: z.strictObject(content),
} satisfies ToolSchema;

export const appendFile = {
  ...replaces,
  name: "append_file",
  essential: true,
  short: { description: "Add text to the end of a file.", arguments: ["path", "content"] },
  description: "Append content or content_lines.",
  input: z.strictObject({ ...content, encoding: text }),
} satisfies ToolSchema;

export const editFile = {
  ...replaces,
  name: "edit_file",
  essential: true,
  short: { description: "Replace exact text in a file.", arguments: ["path", "old_content", "new_content"] },
  description:
    "Replace exact old_content (one match, or expected_replacements), or else start_line to end_line (from 1, inclusive), with new_content.",
  input: z.strictObject({
    path,
    old_content: text,
    old_content_lines: lines,
    expected_replacements: count,
    start_line: count,
    end_line: count,
    new_content: text,
    new_content_lines: lines,
    ensure_trailing_newline: flag,
    encoding: text,
  }),
} satisfies ToolSchema;

export const createFolder = {
  ...adds,
  name: "create_folder",
  essential: true,
  description: "Create a folder.",
  input: z.strictObject({ path }),
} satisfies ToolSchema;

export const renameMove = {
  ...adds,
  name: "rename_move",
  essential: true,
  short: { description: "Move or rename one file. to ends with the file's name.", arguments: ["from", "to"] },
  description: "Move or rename. Never overwrites.",
  input: z.strictObject({ from: path, to: path }),
} satisfies ToolSchema;

export const copyFile = {
  ...adds,
  name: "copy_file",
  essential: true,
  description: "Copy a file or folder. Never overwrites.",
  input: z.strictObject({ from: path, to: path }),
} satisfies ToolSchema;

export const deleteFileOrFolder = {
  ...replaces,
  name: "delete_file_or_folder",
  essential: true,
  description: "Delete a file or empty folder.",
  input: z.strictObject({ path }),
} satisfies ToolSchema;

export const changeFiles = {
  ...replaces,
  name: "change_files",
  description:
    "Many changes in order, with one approval and undo. Prefer it to shell loops and many calls. With glob, from or path is a folder, and to takes {name} {stem} {ext} {year} {month} {day} {n}; a to ending in / keeps names.",
  input: z.strictObject({
    changes: z
      .array(
        z.strictObject({
          action: z.enum(["move", "copy", "delete", "write", "edit"]),
          from: text,
          to: text,
          path: text,
          glob: text,
          content: text,
          old_content: text,
          new_content: text,
        }),
      )
      .refine(({ length }) => length > 0, "must hold at least one change"),
  }),
} satisfies ToolSchema;
