import { pipeline, type Readable, type Transform } from "node:stream";
import { clip, formatBytes, mimeTypeOf } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { networkFailure, type WebResponse } from "./guarded-fetch.ts";

/** A response's body, with its content encoding undone. */
export async function decompressed({ body, header }: WebResponse): Promise<Readable> {
  const zlib = await import("node:zlib");
  const decoders = new Map<string, () => Transform>([
    ["gzip", zlib.createGunzip],
    ["x-gzip", zlib.createGunzip],
    ["deflate", zlib.createInflate],
    ["br", zlib.createBrotliDecompress],
    ["zstd", zlib.createZstdDecompress],
  ]);
  // As in browsers, an unknown label means none: servers put charsets here by mistake.
  const decoder = decoders.get(header("content-encoding")?.trim().toLowerCase() ?? "");
  return decoder ? pipeline(body, decoder(), () => {}) : body;
}

/** Reads a whole body, and stops as soon as it is past `limit` bytes, compressed or not. */
export async function readBody(response: WebResponse, limit: number): Promise<Buffer> {
  const tooLarge = (): LyraError =>
    new LyraError("too_large", say`${clip(response.url.href, 200)} is over ${formatBytes(limit)}, too large to read.`, {
      instruction: "download_file can save it.",
    });
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    if (Number(response.header("content-length")) > limit) throw tooLarge();
    for await (const chunk of await decompressed(response)) {
      size += chunk.length;
      if (size > limit) throw tooLarge();
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw networkFailure(error, response.url);
  } finally {
    response.body.destroy();
  }
}

/** Decodes by the byte order mark, the header's charset or, in markup, its own declaration. UTF-8 otherwise. */
export async function decodeText(bytes: Buffer, contentType: string, isMarkup: boolean): Promise<string> {
  const { decodeBuffer } = await import("encoding-sniffer");
  return decodeBuffer(bytes, {
    transportLayerEncodingLabel: mimeTypeOf(contentType)?.params.get("charset")?.replaceAll("'", ""),
    defaultEncoding: "utf-8",
    // Real pages declare it far past the standard's 1,024 bytes. Three bytes hold only a byte order mark.
    maxBytes: isMarkup ? 65_536 : 3,
  });
}
