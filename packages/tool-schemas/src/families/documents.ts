import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const reads = { family: "documents", maxRisk: "safe", concurrent: true, scriptable: true } as const;

const path = z.string();
const text = z.string().optional();
// A refinement, since a `minimum` would be sent with every request.
const offset = z
  .int()
  .refine((value) => value >= 0, "must be 0 or more")
  .optional();

export const readDocument = {
  ...reads,
  name: "read_document",
  returns: "{text, total_pages?, sheets?}",
  description: 'Read a PDF, Office, EPUB, HTML or .eml file, or the text in a picture. pages: e.g. "2-5".',
  input: z.strictObject({ path, offset, pages: text, sheet: text, password: text, picture: text }),
  secretArguments: ["password"],
} satisfies ToolSchema;

export const readTable = {
  ...reads,
  name: "read_table",
  returns: "{columns, rows: [{COLUMN: value}], total_rows}",
  description: "Read a CSV, TSV or workbook as rows of typed values, by column name.",
  input: z.strictObject({ path, sheet: text, encoding: text, offset, limit: offset }),
} satisfies ToolSchema;

export const searchDocuments = {
  ...reads,
  name: "search_documents",
  returns: "{results: [{path, text, page?}]}",
  description: "Find the passages that best match some words, in all documents and texts under a folder.",
  input: z.strictObject({ query: z.string().min(1), path: text, limit: z.int().min(1).max(50).optional() }),
} satisfies ToolSchema;

// Replacing a file that is too large to keep for undo is destructive.
const writes = { family: "documents", maxRisk: "destructive", scriptable: true } as const;

const cell = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.null(),
  z.strictObject({ date: z.string() }),
  z.strictObject({ formula: z.string() }),
]);

const rows = z.array(z.array(cell));
const chart = z.strictObject({
  type: z.enum(["column", "line", "pie"]),
  labels: z.string(),
  values: z.string(),
  title: text,
});

export const writeDocument = {
  ...writes,
  name: "write_document",
  description:
    'Write a new .docx from markdown, or .xlsx from sheets. To change one, use edit_document. A cell may be {"date":"2026-03-08"} or {"formula":"SUM(C2:C9)"}. A chart takes ranges, e.g. B2:B9.',
  input: z.strictObject({
    path,
    markdown: text,
    sheets: z.array(z.strictObject({ name: z.string(), rows, chart: chart.optional() })).optional(),
  }),
} satisfies ToolSchema;

export const editDocument = {
  ...writes,
  name: "edit_document",
  description:
    "Change a document and keep all else in it: replace for .docx and .pptx, cells for .xlsx (rows as in write_document, from a cell such as C2), fields for a PDF form. to: write a new file instead.",
  input: z.strictObject({
    path,
    to: text,
    replace: z
      .array(
        z.strictObject({ old: z.string().min(1), new: z.string(), expected_replacements: z.int().min(1).optional() }),
      )
      .optional(),
    cells: z.array(z.strictObject({ sheet: text, at: z.string(), rows })).optional(),
    fields: z.record(z.string(), z.union([z.string(), z.boolean()])).optional(),
  }),
} satisfies ToolSchema;

export const makePdf = {
  ...writes,
  name: "make_pdf",
  description:
    'Make a PDF from PDFs and pictures, in order: merge, split or turn. pages: e.g. "3,1-2". rotate: degrees clockwise.',
  input: z.strictObject({
    to: path,
    sources: z
      .array(z.strictObject({ path, pages: text, rotate: z.int().optional() }))
      .min(1)
      .max(1000),
  }),
} satisfies ToolSchema;

export const convertImage = {
  ...writes,
  name: "convert_image",
  description: "Save a picture as a .jpg or .png, at most max_side pixels long. Keeps its date, drops its location.",
  input: z.strictObject({
    path,
    to: path,
    max_side: z.int().min(1).optional(),
    quality: z.int().min(1).max(100).optional(),
  }),
} satisfies ToolSchema;

export const listArchive = {
  ...reads,
  name: "list_archive",
  returns: "{entries: [{name, kind, size}]}",
  description: "List a zip, tar or tar.gz. encoding: of its names, e.g. gbk.",
  input: z.strictObject({ path, encoding: text, offset }),
} satisfies ToolSchema;

export const extractArchive = {
  ...writes,
  maxRisk: "changes",
  name: "extract_archive",
  description: "Unpack a zip, tar or tar.gz into the folder `to`. Overwrites nothing.",
  input: z.strictObject({ path, to: path, encoding: text }),
} satisfies ToolSchema;

export const createArchive = {
  ...writes,
  name: "create_archive",
  description: "Pack files and folders into the .zip file `to`.",
  input: z.strictObject({ paths: z.array(path).min(1), to: path }),
} satisfies ToolSchema;
