import { clip, formatLocalTime, splitExtension } from "@lyra/platform";
import { LyraError, type ResolvedPath, say } from "@lyra/tool-schemas";
import { type Found, inside, MAX_FILES, nameOf, type Stager, tooMany } from "../changes/staging.ts";
import { isGarbled } from "../disk/failures.ts";
import { pictureIn } from "../disk/picture.ts";
import { compileGlob } from "../scope/glob.ts";
import { spellingKey } from "../scope/paths.ts";

const MAX_LOOKED_AT = 200_000;
const FIELD = /\{([^{}]*)\}/g;

/** The files in a folder that a glob picks. `skipped` gets those that match and cannot be reached. */
export function pick(draft: Stager, typed: string, pattern: string, skipped: string[]): Found[] {
  const { overlay, bounds } = draft;
  const [start, glob] = [draft.find(typed, true), compileGlob(pattern)];
  if (start.item.kind !== "folder")
    throw new LyraError(
      "invalid_path",
      say`With a glob, ${start.shown} must be a folder. Leave glob out for one file.`,
    );
  const picked: Found[] = [];
  const folders: { folder: Found; above: string[] }[] = [{ folder: start, above: [] }];
  let looked = 0;
  for (const { folder, above } of folders) {
    for (const name of [...overlay.names(folder.item)].sort()) {
      if (++looked > MAX_LOOKED_AT)
        throw new LyraError("too_large", say`${start.shown} holds too much to look through. Name a folder inside it.`);
      const names = [...above, name];
      const picks = glob.picks(names);
      if (!picks && !glob.enters(names)) continue;
      const { real, shown } = inside(folder, name);
      if (bounds.refusal(real, "entry")) continue;
      const item = overlay.child(folder.item, name);
      if (!item && isGarbled(name)) skipped.push(shown);
      if (item?.kind === "folder" && glob.enters(names)) folders.push({ folder: { real, shown, item }, above: names });
      if (item?.kind === "file" && picks && picked.push({ real, shown, item }) > MAX_FILES) throw tooMany();
    }
  }
  if (picked.length > 0) return picked;
  const why =
    skipped.length > 0 ? say`Names that are not UTF-8 were passed over.` : say`List the folder; ** goes below it.`;
  throw new LyraError("not_found", say`${clip(pattern, 100)} picks no file in ${start.shown}. ${why}`);
}

/** As people count: in any letter case, and with 2 before 10. */
export function inOrderOfName(files: Found[]): Found[] {
  const keyOf = ({ shown }: Found): string => spellingKey(shown).replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  const keyed = files.map((file) => ({ file, key: keyOf(file) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0)).map(({ file }) => file);
}

const FIELDS: Record<string, (file: Found, index: number, date: () => string) => string> = {
  name: nameOf,
  stem: (file) => splitExtension(nameOf(file)).stem,
  ext: (file) => splitExtension(nameOf(file)).extension.slice(1),
  year: (_file, _index, date) => date().slice(0, 4),
  month: (_file, _index, date) => date().slice(5, 7),
  day: (_file, _index, date) => date().slice(8, 10),
  n: (_, index) => String(index + 1),
};

/** The files whose place was given a date, by where that came from. */
export interface Dated {
  taken: string[];
  modified: string[];
}

/** A copy or a download renews the modified time, so the day on which a photo was taken comes first. */
function dateOf({ item, shown }: Found, dated: Dated): string {
  const taken = pictureIn(item)?.taken;
  dated[taken ? "taken" : "modified"].push(shown);
  return taken ?? formatLocalTime(new Date(item.modified));
}

/** Makes the function that gives each picked file its place by the pattern `to`. */
export function destinations(draft: Stager, to: string, dated: Dated): (file: Found, index: number) => ResolvedPath {
  for (const [field, name = ""] of to.matchAll(FIELD)) {
    if (Object.hasOwn(FIELDS, name)) continue;
    const known = Object.keys(FIELDS).map((one) => `{${one}}`);
    throw new LyraError("bad_arguments", `${clip(field, 40)} is not known. Use ${known.join(" ")}.`);
  }
  const first = to.search(FIELD);
  const isFolder =
    to.endsWith("/") || (first === -1 && draft.overlay.get(draft.locate(to, true).real)?.kind === "folder");
  const pattern = isFolder ? `${to.replace(/\/$/, "")}/{name}` : to;
  const start = pattern.lastIndexOf("/", first === -1 ? undefined : first) + 1;
  const [base, rest] = [draft.locate(pattern.slice(0, start) || ".", true), pattern.slice(start)];
  // Fields and the text between them take turns.
  const parts = rest.split(FIELD);
  return (file, index) => {
    let name = "";
    let date: string | undefined;
    const dateOnce = (): string => (date ??= dateOf(file, dated));
    for (const [at, part] of parts.entries()) {
      const text = at % 2 === 0 ? part : (FIELDS[part]?.(file, index, dateOnce) ?? "");
      // A file with no ending gets no dot either.
      name = text === "" && at % 2 === 1 ? name.replace(/\.$/, "") : name + text;
    }
    return draft.below(base, name.replace(/^\/+/, ""));
  };
}
