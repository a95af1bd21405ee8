// The reading side, which every run needs for its system prompt.
import fs from "node:fs";
import path from "node:path";
import { clip, decodeUtf8, fold } from "@lyra/platform";
import { hint, LyraError, say } from "@lyra/tool-schemas";
import { parseSkillFile } from "./skill-file.ts";

const HEADER_BYTES = 16_384;
const LONGEST_DESCRIPTION = 1024;
const SHORTEST_SHARE = 100;
const PROMPT_CHARACTERS = 4000;

export interface Skill {
  /** The name of its folder. */
  id: string;
  name: string;
  description: string;
  folder: string;
}

export const isSkillFile = (name: string): boolean => name.toLowerCase() === "skill.md";

/** The folder's `SKILL.md`, in the letters that it has. */
export const skillFileIn = (folder: string): string | undefined => fs.readdirSync(folder).sort().find(isSkillFile);

/** Nothing, unless `folder` has a readable `SKILL.md` of its own: one broken skill must not stop every run. */
export function readSkill(folder: string): Skill | undefined {
  let descriptor: number | undefined;
  try {
    const file = fs.realpathSync(path.join(folder, skillFileIn(folder) ?? "SKILL.md"));
    if (!file.startsWith(fs.realpathSync(folder) + path.sep) || !fs.statSync(file).isFile()) return undefined;
    descriptor = fs.openSync(file, "r");
    const bytes = Buffer.alloc(HEADER_BYTES);
    const text = decodeUtf8(bytes.subarray(0, fs.readSync(descriptor, bytes)));
    if (text.includes("\0")) return undefined;
    const id = path.basename(folder);
    const { name = id, description } = parseSkillFile(text);
    return { id, name: clip(name, 100), description: clip(description, LONGEST_DESCRIPTION), folder };
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** The skills in the folders under `root`, by id. */
export function listSkills(root: string): Skill[] {
  const ids = fs.existsSync(root) ? fs.readdirSync(root).sort() : [];
  return ids.flatMap((id) => readSkill(path.join(root, id)) ?? []);
}

/** By its id or its name, in any letter case. */
export function findSkill(root: string, typed: string): Skill {
  const skills = listSkills(root);
  const skill =
    skills.find(({ id }) => id === typed) ??
    skills.find(({ id, name }) => [id, name].map(fold).includes(fold(typed.trim())));
  if (skill) return skill;
  if (/^\.\.$|\//.test(typed)) throw new LyraError("invalid_path", say`A skill's id is not a path. Give the id alone.`);
  const folder = path.join(root, typed);
  if (typed && fs.existsSync(folder))
    throw new LyraError("not_found", say`${folder} is not a skill. It needs a SKILL.md of its own, saved as UTF-8.`);
  const ids = clip(skills.map(({ id }) => id).join(", "), 1000);
  const next = ids ? say`The skills are: ${ids}` : say`None is installed.${hint("add-skill")}`;
  throw new LyraError("not_found", say`There is no skill "${clip(typed, 80)}". ${next}`);
}

/** With many skills, descriptions are shortened before any skill is left out. */
export function skillsPrompt(root: string): string {
  const skills = listSkills(root);
  if (skills.length === 0) return "";
  const share = Math.max(SHORTEST_SHARE, Math.floor(PROMPT_CHARACTERS / skills.length));
  const shown = skills.slice(0, PROMPT_CHARACTERS / SHORTEST_SHARE);
  const more = skills.length - shown.length;
  return [
    "Skills. When one fits the task, first call read_skill_file with its skill_id and follow it:",
    ...shown.map(({ id, description }) => clip(`- ${id}: ${description}`, share)),
    ...(more ? [`(${more} more: call list_skill_files.)`] : []),
  ].join("\n");
}
