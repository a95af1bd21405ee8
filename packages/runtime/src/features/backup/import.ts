import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createMask } from "@lyra/approval-audit/internal";
import { LyraError, type Plan, type ToolContext } from "@lyra/tool-schemas";
import { escapeLine, messageOf } from "@lyra/tool-schemas/internal";
import type { Kernel } from "../../kernel/kernel.ts";
import { unpack } from "../../kernel/packing/file-set.ts";
import { allOrNothing, type FileChanges, withScratch } from "../../kernel/packing/staging.ts";
import { LARGEST_ZIP, tooLarge, withZip } from "../../kernel/packing/zip.ts";
import { newId } from "../../kernel/store/ids.ts";
import { openService } from "../../service/service.ts";
import { readSkill } from "../skills/installed.ts";
import { conversationStep, openStage, type StagedConversations, stageConversations } from "./conversation-step.ts";
import { naming, type Step } from "./difference.ts";
import type { Contents } from "./format.ts";
import { type ImportOptions, memoryStep, ruleStep, scheduleStep, skillStep } from "./item-steps.ts";
import { type BackupSource, backupName } from "./places.ts";
import { readBackup } from "./read-backup.ts";
import { settingsStep } from "./settings-step.ts";
import { writeBackup } from "./write-backup.ts";

type Options = ImportOptions & { passphrase?: string };

/** A backup that was read to its end and found whole. */
interface Staged {
  scratch: string;
  digest: string;
  contents: Contents;
  conversations: StagedConversations;
}

/** Works on a private copy, which nothing can change between its check and its use. */
function withStaged<Value>(
  core: Kernel,
  source: BackupSource,
  { passphrase, signal }: { passphrase?: string; signal: AbortSignal },
  work: (staged: Staged) => Promise<Value>,
): Promise<Value> {
  return withScratch(core, async (scratch) => {
    const [file, hash] = [path.join(scratch, "backup.zip"), createHash("sha256")];
    await source.copyTo(file);
    await pipeline(fs.createReadStream(file), hash, { signal });
    const conversations = openStage(path.join(scratch, "messages.db"));
    try {
      const contents = await withZip(file, source.shown, async (files) => {
        const read = await readBackup(files, source.shown, passphrase);
        const mask = createMask([
          ...core.secretValues(),
          ...Object.values(read.secrets).filter((key) => key.length >= 12),
        ]);
        await stageConversations(conversations, read.lines, mask, signal);
        const folder = (id: string): string => path.join(scratch, "skills", id);
        for (const [id, skill] of read.skills) await unpack(skill, folder(id), signal);
        const unreadable = [...read.skills.keys()].filter((id) => !readSkill(folder(id)));
        return { ...read, leftOut: [...read.leftOut, ...naming("Skills with no readable SKILL.md", unreadable)] };
      });
      return await work({ scratch, digest: hash.digest("hex"), contents, conversations });
    } finally {
      conversations.database.close();
    }
  });
}

function stepsFor(
  core: Kernel,
  { scratch, contents, conversations }: Staged,
  options: Options,
  files?: FileChanges,
): Step[] {
  return [
    conversationStep(core.database(), conversations, options.mode),
    memoryStep(core, contents.memories, options),
    scheduleStep(core, contents.tasks, options),
    ruleStep(core, contents.rules, options),
    skillStep(core, path.join(scratch, "skills"), options, files),
    settingsStep(core, contents, options),
  ];
}

const linesOf = (steps: Step[]): string[] => steps.flatMap(({ lines }) => lines.map(escapeLine));

/** The old secrets stay in the data folder beside the zip, which may hold none. */
async function saveOldState(core: Kernel, signal: AbortSignal): Promise<string> {
  const file = core.dataPath("backups", backupName(`before-replace-${newId(2)}`));
  fs.mkdirSync(path.dirname(file), { recursive: true });
  await withScratch(core, async (scratch) => {
    await writeBackup(core, path.join(scratch, "old.zip"), { signal });
    fs.renameSync(path.join(scratch, "old.zip"), file);
  });
  if (fs.existsSync(core.dataPath("secrets.json")))
    fs.copyFileSync(core.dataPath("secrets.json"), file.replace(/zip$/, "secrets.json"));
  return file;
}

/** The data is stored by now, so a service that will not start is a warning and not a failure. */
const wakeSchedules = (core: Kernel): Promise<object> =>
  openService(core)
    .start()
    .then(
      () => ({}),
      (error: unknown) => ({ warning: `Imported, but no schedule will run yet: ${messageOf(error)}` }),
    );

export async function planImport(
  core: Kernel,
  source: BackupSource,
  options: Options,
  { signal }: ToolContext,
): Promise<Plan> {
  const { mode, passphrase } = options;
  if (source.size > LARGEST_ZIP) throw tooLarge(source.shown, LARGEST_ZIP);
  const shown = await withStaged(core, source, { passphrase, signal }, async (staged) => {
    const { digest, contents } = staged;
    if (mode === "replace" && contents.kind !== "Lyra")
      throw new LyraError(
        "bad_arguments",
        `A ${contents.kind} backup holds only part of Lyra's data. Merge it instead.`,
      );
    const steps = stepsFor(core, staged, options);
    const leftOut = [...steps.flatMap((step) => step.leftOut ?? []), ...contents.leftOut].map(escapeLine);
    return { digest, kind: contents.kind, changes: linesOf(steps), leftOut };
  });
  const paragraphs = [
    shown.changes.join("\n") || "Nothing would change.",
    mode === "replace" && `The present state is saved first, in ${core.dataPath("backups")}.`,
    shown.leftOut.length > 0 && `Left out:\n${shown.leftOut.map((line) => `- ${line}`).join("\n")}`,
  ];

  async function apply(staged: Staged): Promise<object> {
    const changed = (what: string): LyraError =>
      new LyraError("conflict", `${what} changed after the preview, so nothing was imported. Try again.`);
    if (staged.digest !== shown.digest) throw changed(source.shown);
    const saved = mode === "replace" && { old_state_saved_in: await saveOldState(core, signal) };
    allOrNothing(core, staged.scratch, (files) => {
      const steps = stepsFor(core, staged, options, files);
      if (linesOf(steps).join("\n") !== shown.changes.join("\n")) throw changed("Lyra's data");
      for (const name of ["config.json", "secrets.json"]) files.guard(core.dataPath(name));
      for (const step of steps) step.apply();
    });
    return { changes: shown.changes.length, left_out: shown.leftOut, ...saved, ...(await wakeSchedules(core)) };
  }

  return {
    risk: "destructive",
    summary: `${mode === "merge" ? "Merge in" : "Replace Lyra's data with"} the ${shown.kind} backup ${source.shown}`,
    effects: [source.effect, { action: "restore", resource: shown.digest }],
    preview: { kind: "text", text: paragraphs.filter(Boolean).join("\n\n") },
    readsPrivate: true,
    run: async () => ({ content: await withStaged(core, source, { passphrase, signal }, apply) }),
  };
}
