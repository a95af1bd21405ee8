// Memories, schedules, rules and skills all steer later runs, so the preview gives each one in full.
import fs from "node:fs";
import path from "node:path";
import { describeGrant } from "@lyra/approval-audit";
import { describeAllow, describeTiming, MOST_SCHEDULES } from "@lyra/local-services/internal";
import { LyraError } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import { folderDigest } from "../../kernel/packing/file-set.ts";
import type { FileChanges } from "../../kernel/packing/staging.ts";
import { newId } from "../../kernel/store/ids.ts";
import { openRules } from "../../kernel/store/rules.ts";
import { allMemories, gist, type Memory, MOST_MEMORIES, putMemory } from "../memory/memories.ts";
import { importedTask } from "../schedules/imported.ts";
import { openSchedules } from "../schedules/store.ts";
import { listSkills, type Skill } from "../skills/installed.ts";
import {
  counted,
  type Difference,
  describe,
  differences,
  keptHere,
  keyed,
  type Mode,
  type Step,
} from "./difference.ts";
import type { SavedRule, Task } from "./format.ts";
import { lastingRules, storedTasks } from "./write-backup.ts";

export interface ImportOptions {
  mode: Mode;
  /** The owner asked, and not a model: what widens rights is restored too. */
  owner: boolean;
}

/** Compares by id, except that a merge also skips what is here under another id. */
function compare<Item extends { id: string }>(
  [here, there]: [Item[], Item[]],
  mode: Mode,
  { noun, most, essence }: { noun: string; most: number; essence(item: Item): string },
): { changes: Difference<Item>[]; leftOut: string[] } {
  const known = new Set(mode === "merge" ? here.map(essence) : []);
  const fresh = there.filter((item) => !known.has(essence(item)));
  const { changes, kept } = differences(
    keyed(here, ({ id }) => id),
    keyed(fresh, ({ id }) => id),
    mode,
  );
  const total = mode === "merge" ? here.length + changes.length : fresh.length;
  if (total <= most) return { changes, leftOut: keptHere(noun, kept) };
  throw new LyraError("too_large", `${noun} would number ${total}, and the limit is ${most}. Delete some first.`);
}

export function memoryStep(core: Core, memories: Memory[], { mode }: ImportOptions): Step {
  const database = core.database();
  const { changes, leftOut } = compare<Memory>([allMemories(database), memories], mode, {
    noun: "Memories",
    most: MOST_MEMORIES,
    essence: gist,
  });
  return {
    lines: describe(changes, ({ content }) => `memory: ${content}`),
    leftOut,
    apply() {
      for (const { key, after } of changes) {
        if (after) putMemory(database, after);
        else database.run("DELETE FROM memories WHERE id = ?", key);
      }
    },
  };
}

export function scheduleStep(core: Core, tasks: Task[], { mode, owner }: ImportOptions): Step {
  const here = storedTasks(core);
  const there = tasks.map((task) => importedTask(task, { here, owner, workspace: core.places().workspace }));
  const narrowed = tasks.filter(
    (task, at) => describeAllow(task.allow).length > describeAllow(there[at]?.allow).length,
  );
  const essence = ({ prompt, timing }: Task): string => `${describeTiming(timing)} ${prompt}`;
  const { changes, leftOut } = compare([here, there], mode, { noun: "Schedules", most: MOST_SCHEDULES, essence });
  return {
    lines: describe(changes, ({ title, timing, enabled, workspace, model, allow, prompt }) => {
      const facts = [describeTiming(timing), `in ${workspace}`, model && `with ${model}`, !enabled && "switched off"];
      if (allow) facts.push(`without asking it may ${describeAllow(allow).join("; ")}`);
      return `schedule "${title}" (${facts.filter(Boolean).join(", ")}): ${prompt}`;
    }),
    leftOut: [
      ...leftOut,
      ...narrowed.map(
        ({ title }) => `What schedule "${title}" may do unasked, which only the user's own import restores.`,
      ),
    ],
    apply() {
      const since = new Date().toISOString();
      for (const { key, after } of changes) openSchedules(core).change(key, () => after && { ...after, since });
    },
  };
}

export function ruleStep(core: Core, rules: SavedRule[], { mode, owner }: ImportOptions): Step {
  const key = ({ action, scope, risk }: SavedRule): string => JSON.stringify([action, scope, risk]);
  const { changes } = differences(keyed(lastingRules(core.database()), key), keyed(rules, key), mode);
  if (!owner) {
    const added = changes.filter(({ after }) => after).length;
    return {
      lines: [],
      leftOut: added ? [`${counted(added, "standing rule")}, which only the owner's own import restores`] : [],
      apply() {},
    };
  }
  return {
    lines: describe(changes, (rule) => `standing rule, to run unasked: ${describeGrant(rule)}`),
    apply() {
      const sql = "DELETE FROM rules WHERE conversation IS NULL AND (action, scope, risk) = (?, ?, ?)";
      for (const { before, after } of changes) {
        if (before) core.database().run(sql, before.action, before.scope, before.risk);
        if (after) openRules(core).add({ ...after, id: newId(4), created: new Date().toISOString() });
      }
    },
  };
}

function skillsIn(root: string): Map<string, Pick<Skill, "description"> & { digest: string }> {
  return new Map(
    listSkills(root).map(({ id, description, folder }) => [id, { description, digest: folderDigest(folder) }]),
  );
}

export function skillStep(core: Core, staged: string, { mode }: ImportOptions, files?: FileChanges): Step {
  const root = core.dataPath("skills");
  const { changes, kept } = differences(skillsIn(root), skillsIn(staged), mode);
  // No backup holds a folder that is not a skill, so it could not be brought back.
  const blocked = changes.find(({ key, before }) => !before && fs.existsSync(path.join(root, key)));
  if (blocked)
    throw new LyraError(
      "exists",
      `${path.join(root, blocked.key)} is not a skill, and is in the way of one. Move it aside.`,
    );
  return {
    lines: describe(changes, ({ description }, id) => `skill ${id}: ${description}`),
    leftOut: keptHere("Skills", kept),
    apply() {
      for (const { key, after } of changes) files?.put(path.join(root, key), after && path.join(staged, key));
    },
  };
}
