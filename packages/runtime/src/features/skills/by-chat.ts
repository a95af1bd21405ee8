import path from "node:path";
import { LyraError, say } from "@lyra/tool-schemas";
import { createGlobalAccess } from "@lyra/workspace-fs";
import type { Kernel } from "../../kernel/kernel.ts";
import { needed, removal, type SettingsPart, widening } from "../../kernel/settings/by-chat.ts";
import { describeSource, installSkills, openSkills } from "./skills.ts";

/** The real path of a folder or file, confined as it is for the file tools. */
async function locate(kernel: Kernel, typed: string): Promise<string> {
  if (/^https?:\/\//i.test(typed))
    throw new LyraError("bad_arguments", "Save its zip or SKILL.md with download_file first, then give that path.");
  const outside = path.isAbsolute(typed) && path.relative(kernel.places().workspace, typed).startsWith("..");
  const access = outside ? createGlobalAccess(kernel.scopes.global()) : kernel.files();
  const folder = await access.folder(typed).catch(() => undefined);
  return folder?.real ?? (await access.source(typed)).effect.resource;
}

export function skillSettings(kernel: Kernel): SettingsPart {
  const skills = openSkills(kernel);
  return {
    shown: () => ({ skills: skills.list().map(({ id }) => id) }),
    actions: {
      async add_skill(call) {
        const source = await locate(kernel, needed(call, "source"));
        const { ids, text, digest } = await describeSource(kernel, source);
        const plan = widening({
          summary: say`Add the skill ${ids.join(", ")}`,
          details: say`Lyra will follow this in later conversations.\n\n${text}`,
          apply: () => installSkills(kernel, source, { digest }).then(() => `Added ${ids.join(", ")}.`),
        });
        return { ...plan, effects: [{ action: "settings", resource: source, version: digest }] };
      },
      remove_skill(call) {
        const { id, description } = skills.get(needed(call, "name"));
        return removal({
          summary: say`Remove the skill ${id}`,
          details: say`${description}\n\nLyra's copy of it is deleted. Undo does not bring it back.`,
          apply() {
            skills.remove(id);
            return `Removed ${id}.`;
          },
        });
      },
    },
  };
}
