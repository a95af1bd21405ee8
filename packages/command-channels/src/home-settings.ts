import path from "node:path";
import { foldPath } from "@lyra/platform";
import type { Effect } from "@lyra/tool-schemas";

const within = (file: string, folder: string): boolean =>
  `${foldPath(file)}/`.startsWith(path.join(foldPath(folder), "/"));

/**
 * The home folder's hidden files hold keys, and run at each login. A rule for `cat` or `grep` with any arguments was
 * not given for those, so none covers a script that names one, or that names or starts in a folder above them.
 */
export function keptFromRules(effects: Effect[], paths: string[], home: string, workspace: string): Effect[] {
  const isHidden = (file: string): boolean => within(file, home) && path.relative(home, file).startsWith(".");
  const isChosen = (file: string): boolean => isHidden(workspace) && within(file, workspace);
  if (!paths.some((file) => within(home, file) || (isHidden(file) && !isChosen(file)))) return effects;
  // A rule for exactly these words in this folder is still what the person saw.
  return effects.map((effect) => (effect.folder === undefined ? { ...effect, scope: undefined } : effect));
}
