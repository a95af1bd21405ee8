import { describeAllow, describeTiming, MOST_SCHEDULES, type Task, taskOf } from "@lyra/local-services/internal";
import { joined, say } from "@lyra/tool-schemas";
import * as z from "zod";
import { id, instant, readJson, requireFile, schemaOf } from "../../kernel/backup/checked.ts";
import { compare, describe } from "../../kernel/backup/difference.ts";
import { jsonFile } from "../../kernel/backup/file-set.ts";
import type { BackupSection, ImportOptions, ImportStep } from "../../kernel/backup/section.ts";
import type { Core } from "../../kernel/core.ts";
import { migrateTiming } from "../../kernel/store/migrated-shapes.ts";
import { importedTask } from "./imported.ts";
import { openCursors, openSchedules } from "./store.ts";

const FILE = "schedules.json";

const clock = { hour: z.int().min(0).max(23), minute: z.int().min(0).max(59) };
const weekday = z.int().min(1).max(7);
const folders = z.array(z.string().startsWith("/")).max(20).optional();
const names = z.array(z.string().min(1)).max(100).optional();
const text = z.string().min(1);
const when = z.union([
  z.strictObject({ url: text }),
  z.strictObject({ account_id: text, folder: text.optional(), from: text.optional() }),
  z.strictObject({ folder: text.startsWith("/"), glob: text.optional() }),
]);
/** Schedules without their past, so that importing one never makes up for missed runs. */
const tasksSchema = schemaOf<Task[]>()(
  z.array(
    z
      .object({
        id,
        title: z.string(),
        prompt: z.string(),
        script: z.object({ name: text, digest: text }).optional(),
        timing: z.preprocess(
          migrateTiming,
          z.discriminatedUnion("schedule_type", [
            z.object({ schedule_type: z.literal("once"), run_at: instant }),
            z.object({ schedule_type: z.literal("event"), when }),
            z.object({ schedule_type: z.literal("daily"), ...clock }),
            z.object({
              schedule_type: z.literal("weekly"),
              days_of_week: z.array(weekday).min(1).max(7),
              ...clock,
            }),
            z.object({ schedule_type: z.literal("interval"), every_minutes: z.int().min(15).max(525_600) }),
            z.object({ schedule_type: z.literal("monthly"), day_of_month: z.int().min(1).max(31), ...clock }),
          ]),
        ),
        enabled: z.boolean(),
        workspace: z.string().startsWith("/"),
        model: z.string().optional(),
        allow: z
          .object({
            read: folders,
            write: folders,
            tools: names,
            email_to: names,
            mail: names,
            upload: z
              .array(z.string().regex(/^[^:/]+:\//))
              .max(20)
              .optional(),
          })
          .optional(),
      })
      .refine(({ prompt, script }) => !prompt !== !script, "needs a prompt or a script"),
  ),
);

function scheduleStep(core: Core, tasks: Task[], { mode, owner }: ImportOptions): ImportStep {
  const here = openSchedules(core).list().map(taskOf);
  const there = tasks.map((task) => importedTask(task, { here, owner, workspace: core.places().workspace }));
  const narrowed = tasks.filter(
    (task, at) => describeAllow(task.allow).length > describeAllow(there[at]?.allow).length,
  );
  const essence = ({ prompt, script, timing }: Task): string => `${describeTiming(timing)} ${script?.name ?? prompt}`;
  const { changes, leftOut } = compare([here, there], mode, { noun: say`Schedules`, most: MOST_SCHEDULES, essence });
  return {
    lines: describe(changes, ({ title, timing, enabled, workspace, model, allow, prompt, script }) => {
      const facts = [
        describeTiming(timing),
        say`in ${workspace}`,
        model && say`with ${model}`,
        !enabled && say`switched off`,
      ];
      if (allow) facts.push(say`without asking it may ${joined(describeAllow(allow), "; ")}`);
      return say`schedule "${title}" (${joined(facts, ", ")}): ${script ? `/${script.name}` : prompt}`;
    }),
    leftOut: [
      ...leftOut,
      ...narrowed.map(
        ({ title }) => say`What schedule "${title}" may do unasked, which only the user's own import restores.`,
      ),
    ],
    apply() {
      const since = new Date().toISOString();
      for (const { key, after } of changes) {
        openSchedules(core).change(key, () => {
          // What is there at the next look is not new.
          openCursors(core).set(key, undefined);
          return after && { ...after, since };
        });
      }
    },
  };
}

export const scheduleSection = (core: Core): BackupSection => ({
  save({ rows, mask }) {
    const tasks = rows<{ schedule: string }>("schedules").map(({ schedule }) => taskOf(JSON.parse(schedule)));
    return [
      jsonFile(
        FILE,
        tasks.map((task) => ({ ...task, title: mask(task.title), prompt: mask(task.prompt) })),
      ),
    ];
  },
  async read({ files, kind }) {
    const tasks = kind === "Lyra" ? await readJson(requireFile(files, FILE), tasksSchema) : [];
    return (options) => scheduleStep(core, tasks, options);
  },
});
