import { fold } from "@lyra/platform";
import type { Family } from "@lyra/tool-schemas";

/** Keeps the tools and families that `only` names. They count as everyday ones, since `load_tools` may be gone. */
export function onlyTools(all: () => Family[], only: string[]): () => Family[] {
  const names = only.map(fold);
  const named = ({ name }: { name: string }): boolean => names.includes(fold(name));
  // The gate needs the same object each time for an unchanged family.
  const made = new WeakMap<Family, Family>();

  function narrow(family: Family): Family {
    const tools: Family["tools"] = async () => (await family.tools()).filter((tool) => named(family) || named(tool));
    const kept = made.get(family) ?? { ...family, everyday: true, upFront: undefined, tools };
    made.set(family, kept);
    return kept;
  }

  return () => {
    const families = all();
    const toolNames = names.filter((name) => !families.some((family) => fold(family.name) === name));
    const mayHold = ({ prefix = "" }: Family): boolean => toolNames.some((name) => name.startsWith(fold(prefix)));
    return families.filter((family) => named(family) || mayHold(family)).map(narrow);
  };
}
