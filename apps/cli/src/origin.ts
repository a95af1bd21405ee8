import { clip, escapeLine } from "@lyra/platform";
import type { Lyra } from "@lyra/runtime";
import { titlesOf } from "@lyra/runtime/internal";

/** A conversation by its id and, while it is kept, its title. */
export function nameOf({ history }: Lyra, id: string): string {
  const title = titlesOf(history)(id)?.title;
  return title ? `${id} "${escapeLine(clip(title, 40))}"` : id;
}
