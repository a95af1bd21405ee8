import fs from "node:fs";
import path from "node:path";
import { LyraError, say, type Text } from "@lyra/tool-schemas";
import { describe, differences, keptLocally, naming } from "../../kernel/backup/difference.ts";
import { filesUnder, folderDigest, folderFiles, type SetFile, unpack } from "../../kernel/backup/file-set.ts";
import { keyMask, maskBytes } from "../../kernel/backup/masked-files.ts";
import type { BackupSection, ImportOptions, ImportStep } from "../../kernel/backup/section.ts";
import type { Core } from "../../kernel/core.ts";
import { listSkills, readSkill, type Skill } from "./installed.ts";
import { fromLyraCode } from "./lyra-code.ts";

/** The files of each folder under `skills/`. */
function skillFolders(files: SetFile[]): Map<string, SetFile[]> {
  const groups = Map.groupBy(filesUnder(files, "skills/"), ({ name }) => name.split("/")[0] ?? "");
  return new Map([...groups].map(([id, own]) => [id, filesUnder(own, `${id}/`)]));
}

function skillsIn(root: string): Map<string, Pick<Skill, "description"> & { digest: string }> {
  return new Map(
    listSkills(root).map(({ id, description, folder }) => [id, { description, digest: folderDigest(folder) }]),
  );
}

function skillStep(core: Core, staged: string, { mode, owner }: ImportOptions, leftOut: Text[]): ImportStep {
  const root = core.dataPath("skills");
  const [here, there] = [skillsIn(root), skillsIn(staged)];
  // A skill that differs only in having its key masked must not replace the one that has the key.
  const maskKeys = keyMask(core.secretValues());
  for (const [id, skill] of here) {
    const digest = there.get(id)?.digest ?? skill.digest;
    if (digest !== skill.digest && digest === folderDigest(path.join(root, id), (bytes) => maskBytes(bytes, maskKeys)))
      there.set(id, skill);
  }
  const { changes, kept } = differences(here, there, mode);
  if (!owner) {
    // A skill steers later conversations, so no flag may let a model bring one in.
    const refused = changes.flatMap(({ key, after }) => (after ? key : []));
    return { lines: [], leftOut: naming(say`Skills, which only the owner's own import restores`, refused), apply() {} };
  }
  // No backup holds a folder that is not a skill, so it could not be brought back.
  const blocked = changes.find(({ key, before }) => !before && fs.existsSync(path.join(root, key)));
  if (blocked)
    throw new LyraError(
      "exists",
      `${path.join(root, blocked.key)} is not a skill, and is in the way of one. Move it aside.`,
    );
  return {
    lines: describe(changes, ({ description }, id) => say`skill ${id}: ${description}`),
    leftOut: [...keptLocally(say`Skills`, kept), ...leftOut],
    apply(files) {
      for (const { key, after } of changes) files.put(path.join(root, key), after && path.join(staged, key));
    },
  };
}

export const skillSection = (core: Core): BackupSection => ({
  save: () =>
    listSkills(core.dataPath("skills")).flatMap(({ id, folder }) =>
      Array.from(folderFiles(folder), (file) => ({ ...file, name: `skills/${id}/${file.name}` })),
    ),
  async read({ kind, files, scratch, signal }) {
    const [staged, leftOut]: [string, Text[]] = [path.join(scratch, "skills"), []];
    const skills = kind === "Lyra" ? skillFolders(files) : await fromLyraCode(skillFolders(files), leftOut);
    for (const [id, skill] of skills) await unpack(skill, path.join(staged, id), signal);
    const unreadable = [...skills.keys()].filter((id) => !readSkill(path.join(staged, id)));
    leftOut.push(...naming(say`Skills with no readable SKILL.md`, unreadable));
    return (options) => skillStep(core, staged, options, leftOut);
  },
});
