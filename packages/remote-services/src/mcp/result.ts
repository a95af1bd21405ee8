import { clip, formatBytes } from "@lyra/platform";
import { LyraError, type Media, type Output } from "@lyra/tool-schemas";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";

const LONGEST_TEXT = 50_000;
const MOST_PICTURES = 4;
// What every provider takes. The gate scales them; the size is of the base64.
const PICTURE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const LARGEST_PICTURE = 20_000_000;

/** A server's answer as a tool's output: text up to a cap unless `isWhole`, and pictures as media. Throws if it reports an error. */
export function toOutput({ content, structuredContent, isError }: CallToolResult, isWhole: boolean): Output {
  const media: Media[] = [];

  function binary(type: string, data: string): string {
    const shown = PICTURE_TYPES.includes(type) && data.length <= LARGEST_PICTURE && media.length < MOST_PICTURES;
    if (shown) media.push({ mime_type: type, data });
    return `[${type}, ${formatBytes(Buffer.byteLength(data, "base64"))}${shown ? "" : ", not shown"}]`;
  }

  function textOf(block: ContentBlock): string {
    if (block.type === "text") return block.text;
    if (block.type === "resource_link") return `${block.name}: ${block.uri}`;
    if (block.type !== "resource") return binary(block.mimeType, block.data);
    const { resource } = block;
    return `${resource.uri}\n${"text" in resource ? resource.text : binary(resource.mimeType ?? "data", resource.blob)}`;
  }

  const parts = content.map(textOf);
  // A server should repeat structured content as text, but some give only a remark there.
  const repeated = content.some(
    (block) =>
      block.type === "text" &&
      (/^\s*[[{]/.test(block.text) || Object.values(structuredContent ?? {}).includes(block.text)),
  );
  if (structuredContent && !repeated) parts.push(JSON.stringify(structuredContent));
  const whole = parts.join("\n");
  const text =
    whole.length <= LONGEST_TEXT || (isWhole && !isError)
      ? whole
      : `${clip(whole, LONGEST_TEXT)}\n[Cut at ${LONGEST_TEXT} of ${whole.length} characters. Ask the tool for less at a time.]`;
  if (isError) throw new LyraError("failed", text || "The server reported an error, and gave no reason.");
  return { content: text, ...(media.length > 0 && { media }) };
}
