import path from "node:path";
import { clip } from "@lyra/platform";
import { defineTool, hint, LyraError, type Plan, say, spell, type Tool, type Words, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/skills";
import { createFileTools, createWorkspaceAccess } from "@lyra/workspace-fs";
import { folderFiles } from "../../kernel/backup/file-set.ts";
import { findSkill, isSkillFile, listSkills, type Skill, skillFileIn } from "./installed.ts";

const MOST_ROWS = 500;

const listing = (summary: Words, list: () => object): Plan =>
  worded({
    risk: "safe",
    summary,
    effects: [],
    run: async () => ({ content: list() }),
  });

/** The file tools confine and decode, but their advice is about the workspace. */
function reword(skill: Skill, typed: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof LyraError)) throw error;
    const problems: Partial<Record<LyraError["code"], string>> = {
      invalid_path: "is not a path inside",
      not_found: "is not in",
      not_text: "is not UTF-8 text, in",
      too_large: "is over 1 MiB, in",
    };
    const problem = problems[error.code] ?? "cannot be opened that way, in";
    throw new LyraError(error.code, `${clip(typed, 200)} ${problem} the skill ${skill.id}. See list_skill_files.`);
  };
}

export function skillTools(root: string): Tool[] {
  return [
    defineTool(schemas.listSkillFiles, async ({ skill_id, path: typed }, { draft }) => {
      const most = draft ? Infinity : MOST_ROWS;
      if (skill_id === undefined) {
        return listing(say`List the skills`, () => {
          const all = listSkills(root).map(({ id, description }) => ({
            skill_id: id,
            description: clip(description, 200),
          }));
          const cut = all.length > most && { note: `Cut at ${most}.${hint("list-skills")}` };
          return { skills: all.slice(0, most), ...cut };
        });
      }
      const skill = findSkill(root, skill_id);
      const under = typed || ".";
      const { shown } = await createWorkspaceAccess({ workspace: skill.folder })
        .folder(under)
        .catch(reword(skill, under));
      return listing(say`List the files of the skill ${skill.id}`, () => {
        const all = [...folderFiles(skill.folder, shown).take(most + 1)];
        const cut = all.length > most && { note: `Cut at ${most}. Give a folder as path.` };
        const files = all.slice(0, most).map(({ name, size }) => ({ path: name, size }));
        return { folder: skill.folder, files, ...cut };
      });
    }),

    defineTool(schemas.readSkillFile, async ({ skill_id, path: typed }, context) => {
      const skill = findSkill(root, skill_id);
      const file = (isSkillFile(path.normalize(typed)) && skillFileIn(skill.folder)) || typed;
      const reader = createFileTools({ workspace: skill.folder }).find(({ name }) => name === "read_file") as Tool;
      const plan = await reader.plan({ path: file }, context).catch(reword(skill, typed));
      const summary = say`Read ${file} of the skill ${skill.id}`;
      const run: Plan["run"] = () => plan.run().catch(reword(skill, typed));
      return { ...plan, summary: spell(summary), words: { summary }, run };
    }),
  ];
}
