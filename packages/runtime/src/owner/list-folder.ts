import type { Kernel } from "../kernel/kernel.ts";
import { contentOf } from "./act.ts";

export type FolderOrder = "name" | "modified" | "size";

export interface FolderEntry {
  name: string;
  kind: string;
  size?: number;
  modified?: string;
}

/** A whole folder of the workspace. By name, a person expects folders first, and 9 before 10. */
export async function listFolder(
  { gate, files }: Pick<Kernel, "gate" | "files">,
  path: string,
  sort: FolderOrder = "name",
): Promise<FolderEntry[]> {
  // In a draft the tool gives every entry, and not a model's page of them.
  const draft = await files().openDraft();
  const listing = gate().call("list_directory", { path, sort }, { owner: {}, readOnly: true, state: {}, draft });
  const { entries } = await contentOf<{ entries: FolderEntry[] }>(listing).finally(() => draft.close());
  if (sort !== "name") return entries;
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const isFile = ({ kind }: FolderEntry): number => Number(kind === "file");
  return entries.sort((a, b) => isFile(a) - isFile(b) || compare(a.name, b.name));
}
