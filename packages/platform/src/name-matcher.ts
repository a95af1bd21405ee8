import { fold } from "./text.ts";

/** Tests for a fragment in any letter case. A `*` stands for anything, and `*.md` must end the name. */
export function nameMatcher(query: string): (text: string) => boolean {
  const typed = fold(query.trim() || query).replaceAll("\\", "/");
  const parts = typed.replace(/^(\.|\*\*)\//, "").split("*");
  const ending = /\*\.[^*]+$/.test(typed) ? (parts.at(-1) ?? "") : "";
  return (text) => {
    const folded = fold(text);
    let from = 0;
    for (const part of parts) {
      const at = folded.indexOf(part, from);
      if (at === -1) return false;
      from = at + part.length;
    }
    return folded.endsWith(ending);
  };
}
