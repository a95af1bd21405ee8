import { createHash } from "node:crypto";
import { serve } from "../../../test/serve.ts";

/** A stand-in for Hugging Face that serves these repositories, with ranges, and refuses all others. */
export async function hub(repositories: Record<string, Record<string, string | Buffer>>) {
  const downloads: { file: string; from: number }[] = [];
  const listings = new Map(
    Object.entries(repositories).map(([name, files]) => [
      `/api/models/${name}/tree/main?recursive=true`,
      Object.entries(files).map(([path, content]) => ({
        path,
        size: Buffer.byteLength(content),
        lfs: { oid: createHash("sha256").update(content).digest("hex") },
      })),
    ]),
  );
  const url = await serve(({ url = "", headers }, response) => {
    if (listings.has(url)) return void response.end(JSON.stringify(listings.get(url)));
    const [repository = "", file = ""] = decodeURIComponent(url.slice(1)).split("/resolve/main/");
    const content = repositories[repository]?.[file];
    if (content === undefined) return void response.writeHead(403).end();
    const [bytes, from] = [Buffer.from(content), Number(/\d+/.exec(headers.range ?? "0"))];
    downloads.push({ file, from });
    if (from) response.writeHead(206, { "content-range": `bytes ${from}-${bytes.length - 1}/${bytes.length}` });
    response.end(bytes.subarray(from));
  });
  return { env: { HF_ENDPOINT: url }, downloads };
}
