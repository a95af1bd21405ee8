import type { SecretGuard } from "@lyra/tool-schemas";
import { type Item, readItem } from "../disk/item.ts";
import { lostFile, type Operation, pathOf } from "./operation.ts";

const LARGEST = 32 << 20;

type Content = Pick<Item, "bytes" | "file">;

/** The text of an Office file, whose runs and cells may cut a word anywhere. */
async function packedText(bytes: Buffer): Promise<string> {
  const zip = await (await import("@lyra/platform/zip")).openZip(bytes);
  const parts: string[] = [];
  let room = LARGEST;
  for await (const entry of zip.entries()) {
    if (!entry.name.endsWith(".xml") || entry.size > room) continue;
    room -= entry.size;
    parts.push(Buffer.concat(await Array.fromAsync(entry.read())).toString());
  }
  const text = parts.join("\n").replace(/<[^<>]*>/g, "");
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&quot;", '"').replaceAll("&amp;", "&");
}

async function textOf(content: Content): Promise<string> {
  const bytes = readItem(content, LARGEST);
  if (bytes.toString("latin1", 0, 4) === "PK\x03\x04") return packedText(bytes).catch(() => "");
  // Without its zeros, a key in UTF-16 reads as it does in any other encoding.
  return bytes.toString().replaceAll("\0", "");
}

/**
 * Throws if a file that holds a real key would come to hold the mask instead, by whichever steps. `contentOf` gives
 * an item's content, or nothing for one that is not to be checked now.
 */
export async function refuseMaskOverKey(
  operations: Operation[],
  guard: SecretGuard | undefined,
  contentOf: (item: Item) => Content | undefined,
): Promise<void> {
  if (!guard) return;
  const lost = new Map<string, Item>();
  for (const operation of operations) {
    const { real, shown } = pathOf(operation);
    const gone = lostFile(operation);
    if (gone && !lost.has(real)) lost.set(real, gone);
    const old = operation.to && operation.item.kind === "file" && lost.get(real);
    const content = old && old.size <= LARGEST && contentOf(operation.item);
    if (!content) continue;
    const after = await textOf(content);
    if (guard.holdsMask(after)) guard.refuseLoss(await textOf(old), after, shown);
  }
}
