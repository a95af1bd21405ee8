import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const family = "web";
const url = z.string();

export const webSearch = {
  family,
  name: "web_search",
  returns: "{results: [{title, url, snippet}]}",
  scriptable: true,
  essential: true,
  short: { description: "Search the web.", arguments: ["query"] },
  description: "Search the web. Snippets are only leads: read the page.",
  input: z.strictObject({ query: z.string().trim().min(1), limit: z.int().min(1).optional() }),
  maxRisk: "sensitive",
  concurrent: true,
} satisfies ToolSchema;

export const readWebPage = {
  family,
  name: "read_web_page",
  returns: "{url, title, text}",
  scriptable: true,
  essential: true,
  short: { description: "Read a web page.", arguments: ["url"] },
  description: "Read a web page or document as Markdown. For more, pass next_offset as offset.",
  input: z.strictObject({ url, offset: z.int().min(0).optional() }),
  maxRisk: "sensitive",
  concurrent: true,
} satisfies ToolSchema;

export const markWebSources = {
  family,
  name: "mark_web_sources",
  scriptable: true,
  description: "Before answering, cite the pages you read and used.",
  input: z.strictObject({
    sources: z.array(z.strictObject({ title: z.string(), url, used_for: z.string().optional() })).max(50),
  }),
  maxRisk: "safe",
} satisfies ToolSchema;

export const downloadFile = {
  family,
  name: "download_file",
  scriptable: true,
  description: "Save a URL as a file. destination global is shared storage.",
  input: z.strictObject({
    url,
    path: z.string().min(1),
    destination: z.enum(["workspace", "global"]).optional(),
    headers: z.union([z.record(z.string(), z.string()), z.array(z.string())]).optional(),
    sha256: z.string().optional(),
    timeout_seconds: z.number().positive().optional(),
  }),
  maxRisk: "destructive",
  secretArguments: ["headers"],
} satisfies ToolSchema;
