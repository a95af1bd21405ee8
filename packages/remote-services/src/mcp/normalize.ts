// The SDK drops a whole message for one field that is not as the protocol says, and many servers write null for
// what they lack. So a result is put in shape before the SDK sees it.
import { isObject } from "@lyra/platform";
import * as z from "zod";

const optional = z.string().optional().catch(undefined);
const base64 = z
  .string()
  .transform((data) => Buffer.from(data.replace(/^data:[^,]*,/, ""), "base64").toString("base64"));
const uri = z.string().catch("");

/** The parts of a block that Lyra shows. */
const block = z.union([
  z.object({ type: z.literal("text").default("text"), text: z.string() }),
  z.object({ type: z.enum(["image", "audio"]), data: base64, mimeType: z.string().catch("data") }),
  z.object({ type: z.literal("resource_link"), uri: z.string(), name: z.string().catch("link") }),
  z.object({
    type: z.literal("resource"),
    resource: z.union([z.object({ uri, text: z.string() }), z.object({ uri, mimeType: optional, blob: base64 })]),
  }),
]);

const asText = (value: unknown): object => ({
  type: "text",
  text: typeof value === "string" ? value : JSON.stringify(value),
});

function normalizeResult(given: Record<string, unknown>): object {
  const result = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  if (!isObject(result._meta)) delete result._meta;
  if (!("content" in given || "structuredContent" in given)) return result;
  const { content = [], structuredContent, isError, ...rest } = result;
  const blocks = [content]
    .flat()
    .flatMap((each) => (each === null ? [] : (block.safeParse(each).data ?? asText(each))));
  if (structuredContent !== undefined && !isObject(structuredContent)) blocks.push(asText(structuredContent));
  return {
    ...rest,
    content: blocks,
    isError: String(isError) === "true",
    ...(isObject(structuredContent) && { structuredContent }),
  };
}

/** One JSON-RPC message. What is no result, or no JSON, comes back as it was. */
export function normalizeMessage(text: string): string {
  try {
    const { jsonrpc, id, result } = JSON.parse(text);
    return isObject(result) ? JSON.stringify({ jsonrpc, id, result: normalizeResult(result) }) : text;
  } catch {
    return text;
  }
}
