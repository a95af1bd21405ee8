import fs from "node:fs";
import path from "node:path";
import { writeAtomic } from "@lyra/platform/atomic-write";
import type { Client, CompletionEvent } from "./client.ts";

const ignoreErrors = (): void => {};

/**
 * Makes the server hold `start` as read. What `file` has of it need not be read again, and the server itself compares
 * the tokens, so a file that is stale or spoilt only costs time. The file never holds any of a conversation.
 * Gives the number of tokens read.
 */
export async function loadPromptCache(
  client: Client,
  start: number[],
  file: string,
  onPiece: (piece: CompletionEvent) => void,
): Promise<number> {
  const [folder, filename] = [path.dirname(file), path.basename(file)];
  if (fs.existsSync(file)) await client.post("/slots/0?action=restore", { filename }).catch(ignoreErrors);
  const { timings } = await client.complete({ prompt: start, n_predict: 0 }, onPiece);
  const read = timings?.prompt_n ?? 0;
  // The server always reads the last token again.
  if (read <= 1) return read;
  try {
    // Only the newest is kept, as each takes tens of megabytes.
    for (const old of fs.readdirSync(folder)) fs.rmSync(path.join(folder, old), { force: true });
    await writeAtomic(file, (temporary) => client.post("/slots/0?action=save", { filename: path.basename(temporary) }));
  } catch {
    // With a full disk, or another process at the same work, the next run reads it again.
  }
  return read;
}
