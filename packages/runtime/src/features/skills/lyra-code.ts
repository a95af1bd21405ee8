import path from "node:path";
import { say, type Text } from "@lyra/tool-schemas";
import { readText } from "../../kernel/backup/checked.ts";
import { filesUnder, type SetFile, textFile } from "../../kernel/backup/file-set.ts";
import { freeSlug } from "../../kernel/slug.ts";
import { isSkillFile } from "./installed.ts";
import { parseSkillFile } from "./skill-file.ts";
import { skillPrefixes } from "./skills.ts";

/** The app keeps a name and a description beside `SKILL.md`, and they beat its own. */
async function convertSkill(
  folder: string,
  all: SetFile[],
  leftOut: Text[],
): Promise<{ name: string; files: SetFile[] }> {
  const sideFiles = ["_name.txt", "_description.txt"];
  const [name, description] = await Promise.all(
    sideFiles.map(async (side) => {
      const file = all.find((candidate) => candidate.name === side);
      return file && (await readText(file)).trim();
    }),
  );
  const own = all.filter((file) => !sideFiles.includes(path.posix.basename(file.name)));
  const files = filesUnder(own, skillPrefixes(own)[0] ?? "");
  if (files.length < own.length)
    leftOut.push(
      say`${own.length - files.length === 1 ? say`1 file` : say`${own.length - files.length} files`} of the skill "${name || folder}", outside its SKILL.md's folder`,
    );
  const main = files.find((file) => isSkillFile(file.name));
  if (!main) return { name: name || folder, files };
  const original = await readText(main);
  const parsed = parseSkillFile(original);
  const header = { name: name || parsed.name || folder, description: description || parsed.description };
  if (header.name === parsed.name && header.description === parsed.description) return { name: header.name, files };
  const front = `---\nname: ${JSON.stringify(header.name)}\ndescription: ${JSON.stringify(header.description)}\n---\n`;
  const rewritten = { ...main, ...textFile(main.name, front + parsed.body) };
  return { name: header.name, files: files.map((file) => (file === main ? rewritten : file)) };
}

/** The skills of a Lyra-Code backup, by the ids that they get here. */
export async function fromLyraCode(
  skillFolders: Map<string, SetFile[]>,
  leftOut: Text[],
): Promise<Map<string, SetFile[]>> {
  const skills = new Map<string, SetFile[]>();
  for (const [folder, own] of skillFolders) {
    const skill = await convertSkill(folder, own, leftOut);
    skills.set(
      freeSlug(skill.name, (taken) => skills.has(taken)),
      skill.files,
    );
  }
  return skills;
}
