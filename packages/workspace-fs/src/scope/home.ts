import { realPath, spellingKey } from "./paths.ts";
import type { Bounds } from "./scope.ts";

export const HIDDEN = "is among the home folder's hidden settings, which hold keys. Leave it to the user.";

/** Closes each name that starts with a dot in one of `homes`, with all that is under it. */
export function refuseHidden(homes: string[]): Bounds["refusal"] {
  const starts = homes.map((home) => `${spellingKey(realPath(home)).replace(/\/$/, "")}/.`);
  const isHidden = (file: string): boolean => starts.some((start) => spellingKey(file).startsWith(start));
  return (real, _intent, named = real) => (isHidden(real) || isHidden(named) ? HIDDEN : undefined);
}
