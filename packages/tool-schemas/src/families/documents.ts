import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const reads = { family: "documents", maxRisk: "safe", concurrent: true } as const;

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
  description: 'Read a PDF, Office, EPUB, HTML or .eml file. pages: e.g. "2-5".',
  input: z.strictObject({ path, offset, pages: text, sheet: text, password: text }),
  secretArguments: ["password"],
} satisfies ToolSchema;

export const searchDocuments = {
  ...reads,
  name: "search_documents",
  description: "Find the passages that best match some words, in all documents and texts under a folder.",
  input: z.strictObject({ query: z.string().min(1), path: text, limit: z.int().min(1).max(50).optional() }),
} satisfies ToolSchema;
