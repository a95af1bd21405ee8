// What an undo would do to each file, for a host that lets the person tick them.
import type { Text, Words } from "@lyra/tool-schemas";
import { describeChanges } from "../text/file-changes.ts";
import { gitFolderOf } from "../watch/git.ts";
import { keyOf, type Reason } from "./partial.ts";
import { isDetour, kindOf } from "./record.ts";
import { losesFile, type Reversal } from "./rehearsal.ts";
import { withoutDetours, withoutStopovers } from "./reversal-card.ts";

export interface UndoFile {
  /** For `leave`. */
  key: string;
  path: string;
  work: "move" | "restore" | "remove";
  /** Of a change that is not to files: what its undo does, which `path` has in English. */
  words?: Words;
  /** Where it moves back to. */
  to?: string;
  folder?: true;
  /** From how it is now to how it would be. */
  diff: string;
  /** Why a plain undo does not take it back. */
  stays?: Reason | "lost";
  /** Not even an undo that chooses it takes it back. */
  final?: true;
  /** It changed while the command ran, and the script does not explain that. */
  meanwhile?: true;
}

export interface UndoPreview {
  summary: Text;
  files: UndoFile[];
  /** What else the change did, which no undo takes back. */
  leaves: Text[];
}

const FINAL = new Set<UndoFile["stays"]>(["lost", "changed", "taken", "blocked"]);

function fileOf({ step, work, reason }: Reversal, diff: string): UndoFile {
  const { shown, from, before, after, doubt } = step;
  const stays = work === "lost" ? work : reason;
  const common = {
    key: keyOf(step),
    stays,
    ...(FINAL.has(stays) && { final: true as const }),
    ...(doubt && { meanwhile: true as const }),
  };
  if (gitFolderOf(step.path))
    return { ...common, path: shown.replace(/(^|\/)\.git\/.*/, "$1.git"), work: "restore", folder: true, diff: "" };
  const folder = kindOf(before === "absent" ? after : before) === "folder";
  const kind = from ? "move" : before === "absent" ? "remove" : "restore";
  return { ...common, path: shown, work: kind, to: from?.shown, diff, ...(folder && { folder }) };
}

/** One for each key, in the order in which the changes were made. */
export async function undoFiles(all: Reversal[]): Promise<UndoFile[]> {
  const isListed = ({ step, work }: Reversal): boolean => work !== "none" && !step.incidental && !isDetour(step.path);
  const reversals = withoutDetours(withoutStopovers(all)).filter(isListed).reverse();
  const { changes } = await describeChanges(
    reversals.map((one) => {
      const hasLines = (losesFile(one) || one.restored) && !gitFolderOf(one.step.path);
      return { shown: one.step.shown, ...(hasLines && { before: one.now, after: one.restored }) };
    }),
  );
  const files = new Map<string, UndoFile>();
  for (const [index, reversal] of reversals.entries()) {
    const file = fileOf(reversal, changes[index]?.diff ?? "");
    if (!files.get(file.key)?.stays) files.set(file.key, file);
  }
  return [...files.values()];
}
