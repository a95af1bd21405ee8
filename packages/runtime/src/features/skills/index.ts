import fs from "node:fs";
import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { findSkill, skillsPrompt } from "./installed.ts";

export const skills: BuiltInFeature = {
  name: "skills",
  backup: async (kernel) => (await import("./backup.ts")).skillSection(kernel),
  settings: async (kernel) => (await import("./by-chat.ts")).skillSettings(kernel),
  families: ({ dataPath }) => [
    {
      name: "skills",
      summary: "read installed skills",
      tools: async () => (await import("./tools.ts")).skillTools(dataPath("skills")),
    },
  ],
  noteOn({ dataPath }, tool, { skill_id }) {
    if (tool !== "read_skill_file") return [];
    const { folder } = findSkill(dataPath("skills"), String(skill_id));
    if (fs.readdirSync(folder).length === 1) return [];
    return [`This skill's files are in ${folder}. Run a script of it by its full path, after its interpreter.`];
  },
  live: true,
  instructions: ({ settings, dataPath }) =>
    settings.read().families.skills === false ? "" : skillsPrompt(dataPath("skills")),
};
