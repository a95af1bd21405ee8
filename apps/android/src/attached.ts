// The files of a message: those that the page sends, and those of a stored message that it only names.
import type { Lyra, Owner } from "@lyra/runtime";
import { isNote } from "@lyra/runtime/internal";
import * as z from "zod";
import type { UserPrompt } from "./runs.ts";

const name = z.string().max(1000);
const sentFile = z.object({ name, type: z.string(), data: z.base64() });
const storedFile = z.object({ name, from: z.object({ id: z.string().min(1), position: z.int().min(0) }) });
export const attachedFiles = z.array(z.union([sentFile, storedFile])).max(10);

export type AttachedFile = z.output<typeof attachedFiles>[number];

/** The file that a part of a message came from. A long picture is several parts, and a scan's page has no name. */
const fileOf = ({ name = "" }: { name?: string }): string => name.replace(/, piece \d+ of \d+$/, "");

/** The names of a stored message's files. */
export function filesOf(prompt: UserPrompt): string[] {
  const parts = [...(prompt.media ?? []), ...(prompt.attachments ?? [])];
  return [...new Set(parts.map(fileOf))].filter((name) => !isNote(name));
}

/** A stored file comes as the model had it, so nothing is read or saved a second time. */
export async function promptWith(
  { lyra, owner }: { lyra: Lyra; owner: Owner },
  text: string,
  files: AttachedFile[],
): Promise<UserPrompt> {
  const sent = files.filter((file) => "data" in file);
  const prompt = await owner.attach(
    text,
    sent.map(({ data, ...file }) => ({ ...file, bytes: Buffer.from(data, "base64") })),
  );
  for (const { name, from } of files.filter((file) => "from" in file).reverse()) {
    const stored = (await lyra.planRewind(from.id, { position: from.position })).prompt;
    const isWanted = (part: { name?: string }): boolean => fileOf(part) === name;
    prompt.attachments = [...(stored.attachments ?? []).filter(isWanted), ...(prompt.attachments ?? [])];
    prompt.media = [...(stored.media ?? []).filter(isWanted), ...(prompt.media ?? [])];
    prompt.privateData ||= stored.privateData;
  }
  return prompt;
}
