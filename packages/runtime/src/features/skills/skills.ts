import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { decodeUtf8, formatBytes } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { filesUnder, folderDigest, folderFiles, type SetFile, unpack } from "../../kernel/backup/file-set.ts";
import { transactionWithFiles, withTemporaryFolder } from "../../kernel/backup/staging.ts";
import { withZip } from "../../kernel/backup/zip.ts";
import type { Core } from "../../kernel/core.ts";
import { slug } from "../../kernel/slug.ts";
import { findSkill, isSkillFile, listSkills, readSkill, type Skill, skillFileIn } from "./installed.ts";

const MOST_FILES = 5000;
const MOST_BYTES = 64 << 20;

/** The skills: folders with a `SKILL.md`, under the data folder's `skills/`. */
export interface Skills {
  list(): Skill[];
  /** By its id or name. Throws `not_found`. */
  get(id: string): Skill;
  /** Copies every skill in a folder or zip, or none. Throws `exists` for an id that is taken, unless `replace`. */
  add(source: string, options?: { replace?: boolean }): Promise<Skill[]>;
  remove(id: string): void;
}

/** The folders that hold a `SKILL.md`, as prefixes. One inside another belongs to the outer skill. */
export function skillPrefixes(files: SetFile[]): string[] {
  const prefixes = files.flatMap(({ name }) => (isSkillFile(path.basename(name)) ? name.replace(/[^/]*$/, "") : []));
  return [...new Set(prefixes)].filter((own) => !prefixes.some((other) => other !== own && own.startsWith(other)));
}

/** Unpacks each skill into `scratch`, and gives it with the id that it should have. */
async function stage(files: SetFile[], source: string, scratch: string): Promise<Skill[]> {
  if (files.length > MOST_FILES || files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    const limit = say`${MOST_FILES} files or ${formatBytes(MOST_BYTES)}`;
    throw new LyraError("too_large", say`${source} holds more than ${limit}. Name the folder of one skill.`);
  }
  const skills: Skill[] = [];
  for (const prefix of skillPrefixes(files)) {
    const folder = path.join(scratch, String(skills.length), slug(path.basename(prefix) || path.parse(source).name));
    await unpack(filesUnder(files, prefix), folder);
    const skill = readSkill(folder);
    if (!skill || !isUtf8(fs.readFileSync(path.join(folder, skillFileIn(folder) ?? ""))))
      throw new LyraError("not_text", say`${prefix}SKILL.md is not UTF-8 text. Save it as UTF-8.`);
    if (!skill.description) throw new LyraError("failed", say`${prefix}SKILL.md says nothing. Give it a description.`);
    const id = slug(skill.name);
    if (skills.some((other) => other.id === id))
      throw new LyraError("exists", say`${source} holds two skills named ${id}. Name the folder of one.`);
    skills.push({ ...skill, id });
  }
  if (skills.length > 0) return skills;
  throw new LyraError("not_found", say`${source} holds no SKILL.md. Name a skill's folder, or a zip of it.`);
}

/** Lends `work` a private copy of the skills in a folder or zip, which nothing can change between check and use. */
function withStaged<Value>(core: Core, typed: string, work: (skills: Skill[]) => Value): Promise<Value> {
  if (!fs.existsSync(typed))
    throw new LyraError("not_found", say`There is nothing at ${typed}. Name a folder or a zip.`);
  const source = path.resolve(isSkillFile(path.basename(typed)) ? path.dirname(typed) : typed);
  const staged = (files: SetFile[]): Promise<Value> =>
    withTemporaryFolder(core, async (scratch) => work(await stage(files, source, scratch)));
  return fs.statSync(source).isFile()
    ? withZip(source, typed, staged)
    : staged([...folderFiles(source).take(MOST_FILES + 1)]);
}

const digestOf = (skills: Skill[]): string => skills.map(({ folder }) => folderDigest(folder)).join(" ");

function requireFree(core: Core, skills: Skill[]): void {
  const taken = skills.find(({ id }) => fs.existsSync(core.dataPath("skills", id)));
  if (taken)
    throw new LyraError(
      "exists",
      say`There is already a skill ${taken.id}. Add it with --replace, or remove that one.`,
    );
}

/** What a source would add, for a card: each skill's whole instructions and the names of its files. */
export function describeSource(core: Core, source: string): Promise<{ ids: string[]; text: string; digest: string }> {
  const shown = ({ folder }: Skill): string =>
    `${decodeUtf8(fs.readFileSync(path.join(folder, skillFileIn(folder) ?? "")))}\n\nFiles: ${Array.from(folderFiles(folder), ({ name }) => name).join(", ")}`;
  return withStaged(core, source, (skills) => {
    requireFree(core, skills);
    return { ids: skills.map(({ id }) => id), text: skills.map(shown).join("\n\n"), digest: digestOf(skills) };
  });
}

/** With a `digest`, adds only what `describeSource` showed. */
export async function installSkills(
  core: Core,
  source: string,
  { replace, digest }: { replace?: boolean; digest?: string },
): Promise<Skill[]> {
  core.requireOwner("add skills");
  return withStaged(core, source, (skills) => {
    if (digest !== undefined && digest !== digestOf(skills))
      throw new LyraError("conflict", say`${source} changed after it was shown, so nothing was added. Try again.`);
    transactionWithFiles(core, (changes) => {
      if (!replace) requireFree(core, skills);
      for (const { id, folder } of skills) changes.put(core.dataPath("skills", id), folder);
    });
    return skills.map(({ id }) => findSkill(core.dataPath("skills"), id));
  });
}

export function openSkills(core: Core): Skills {
  const root = core.dataPath("skills");
  return {
    list: () => listSkills(root),
    get: (id) => findSkill(root, id),
    add: (source, { replace } = {}) => installSkills(core, source, { replace }),
    remove(id) {
      core.requireOwner("remove skills");
      fs.rmSync(findSkill(root, id).folder, { recursive: true });
    },
  };
}
