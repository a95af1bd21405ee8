const PREFIXES = { footnote: "", endnote: "end", comment: "comment" };

export type NoteKind = keyof typeof PREFIXES;
export const NOTE_KINDS = Object.keys(PREFIXES) as NoteKind[];

/** Gives a note's mark, such as `[^2]`. Notes count in the order of their marks, as on the page, whatever their ids. */
export function noteCounter(): (kind: NoteKind, id: unknown) => string {
  const seen = { footnote: new Map(), endnote: new Map(), comment: new Map() };
  return (kind, id) => {
    if (!seen[kind].has(id)) seen[kind].set(id, seen[kind].size + 1);
    return `[^${PREFIXES[kind]}${seen[kind].get(id)}]`;
  };
}

export const noteText = (mark: string, text: string, author?: string): string =>
  `${mark}: ${author ? `${author}: ` : ""}${text}`;
