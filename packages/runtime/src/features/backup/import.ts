import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createMask } from "@lyra/approval-audit/internal";
import { escapeLine } from "@lyra/platform";
import { writeAtomic } from "@lyra/platform/atomic-write";
import {
  joined,
  LyraError,
  mapContent,
  type Plan,
  reasonFor,
  say,
  spell,
  type Text,
  type ToolContext,
  worded,
} from "@lyra/tool-schemas";
import type { ImportOptions, ImportStep, ImportStepPlanner } from "../../kernel/backup/section.ts";
import { transactionWithFiles, withTemporaryFolder } from "../../kernel/backup/staging.ts";
import { LARGEST_ZIP, tooLarge, withZip } from "../../kernel/backup/zip.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { newId } from "../../kernel/store/ids.ts";
import { openService } from "../../service/service.ts";
import { conversationStep, openStage, type StagedConversations, stageConversations } from "./conversation-step.ts";
import { decrypted, isEncrypted } from "./encryption.ts";
import type { Contents } from "./format.ts";
import { finishImport } from "./import-queue.ts";
import { type BackupSource, backupName } from "./locations.ts";
import { askSecret } from "./protection.ts";
import { readBackup } from "./read-backup.ts";
import { ruleStep } from "./rule-step.ts";
import { settingsStep } from "./settings-step.ts";
import { sectionsOf, writeBackup } from "./write-backup.ts";

type Options = ImportOptions & { passphrase?: string };

/** A backup that was read to its end and found whole. */
interface Staged {
  digest: string;
  contents: Contents;
  conversations: StagedConversations;
  sections: ImportStepPlanner[];
}

interface Opening {
  passphrase?: string;
  /** For an encrypted backup, if none was given. */
  askPassphrase?(): Promise<string | undefined>;
  signal: AbortSignal;
}

/** Works on a private copy, which nothing can change between its check and its use. */
function withStaged<Value>(
  core: Kernel,
  source: BackupSource,
  { passphrase: given, askPassphrase, signal }: Opening,
  work: (staged: Staged) => Promise<Value>,
): Promise<Value> {
  return withTemporaryFolder(core, async (scratch) => {
    const [file, hash] = [path.join(scratch, "backup.zip"), createHash("sha256")];
    await source.copyTo(file);
    await pipeline(fs.createReadStream(file), hash, { signal });
    const conversations = openStage(path.join(scratch, "messages.db"));
    try {
      const passphrase = given ?? ((await isEncrypted(file)) ? await askPassphrase?.() : undefined);
      const zip = await decrypted(file, source.shown, passphrase?.trim(), signal);
      const read = await withZip(zip, source.shown, async (files) => {
        const contents = await readBackup(files, source.shown, zip === file ? passphrase : passphrase?.trim());
        const mask = createMask([
          ...core.secretValues(),
          ...Object.values(contents.secrets).filter((key) => key.length >= 12),
        ]);
        await stageConversations(conversations, contents.lines, mask, signal);
        const sections: ImportStepPlanner[] = [];
        for (const section of await sectionsOf(core))
          sections.push(await section.read({ ...contents, scratch, signal }));
        return { contents, sections };
      });
      return await work({ ...read, digest: hash.digest("hex"), conversations });
    } finally {
      conversations.database.close();
    }
  });
}

function stepsFor(core: Kernel, { contents, conversations, sections }: Staged, options: Options): ImportStep[] {
  return [
    conversationStep(core, conversations, options.mode),
    ...sections.map((plan) => plan(options)),
    ruleStep(core, contents.rules, options),
    settingsStep(core, contents, options),
  ];
}

const oneLine = (text: Text): Text => mapContent(text, escapeLine);
const linesOf = (steps: ImportStep[]): Text[] => steps.flatMap(({ lines }) => lines.map(oneLine));

/** The old secrets stay in the data folder beside the zip, which may hold none. */
async function saveOldState(core: Kernel, signal: AbortSignal): Promise<string> {
  const file = core.dataPath("backups", backupName(`before-replace-${newId(2)}`));
  fs.mkdirSync(path.dirname(file), { recursive: true });
  await writeAtomic(file, (temporary) => writeBackup(core, temporary, { verbatim: true, signal }));
  if (fs.existsSync(core.dataPath("secrets.json")))
    fs.copyFileSync(core.dataPath("secrets.json"), file.replace(/zip$/, "secrets.json"));
  return file;
}

/** The data is stored by now, so a service that will not start is a warning and not a failure. */
const wakeSchedules = (core: Kernel): Promise<Text | undefined> =>
  openService(core)
    .start()
    .then(
      () => undefined,
      (error: unknown) => say`Imported, but no schedule will run yet: ${reasonFor(error)}`,
    );

export async function planImport(
  core: Kernel,
  source: BackupSource,
  options: Options,
  context: ToolContext,
): Promise<Plan> {
  const { signal } = context;
  const { mode } = options;
  let { passphrase } = options;
  async function askPassphrase(): Promise<string | undefined> {
    passphrase ??= await askSecret(context, say`The backup is encrypted. Type its passphrase.`);
    return passphrase;
  }
  if (source.size > LARGEST_ZIP) throw tooLarge(source.shown, LARGEST_ZIP);
  await finishImport(core, signal);
  const shown = await withStaged(core, source, { passphrase, askPassphrase, signal }, async (staged) => {
    const { digest, contents } = staged;
    if (mode === "replace" && contents.kind !== "Lyra")
      throw new LyraError(
        "bad_arguments",
        say`A ${contents.kind} backup holds only part of Lyra's data. Merge it instead.`,
      );
    const steps = stepsFor(core, staged, options);
    const leftOut = [...steps.flatMap((step) => step.leftOut ?? []), ...contents.leftOut].map(oneLine);
    return { digest, kind: contents.kind, changes: linesOf(steps), leftOut };
  });
  const paragraphs = [
    shown.changes.length > 0 ? joined(shown.changes, "\n") : say`Nothing would change.`,
    mode === "replace" && say`The present state is saved first, in ${core.dataPath("backups")}.`,
    shown.leftOut.length > 0 &&
      say`Left out:\n${joined(
        shown.leftOut.map((line) => say`- ${line}`),
        "\n",
      )}`,
  ];

  async function apply(staged: Staged): Promise<object> {
    const changed = (what: Text): LyraError =>
      new LyraError("conflict", say`${what} changed after the preview, so nothing was imported. Try again.`);
    if (staged.digest !== shown.digest) throw changed(source.shown);
    const saved = mode === "replace" && { old_state_saved_in: await saveOldState(core, signal) };
    transactionWithFiles(core, (files) => {
      const steps = stepsFor(core, staged, options);
      if (linesOf(steps).join("\n") !== shown.changes.join("\n")) throw changed(say`Lyra's data`);
      for (const step of steps) step.apply(files);
    });
    const left_out = options.owner ? shown.leftOut : shown.leftOut.map((line) => spell(line));
    return { changes: shown.changes.length, left_out, ...saved };
  }

  return worded({
    risk: "destructive",
    summary:
      mode === "merge"
        ? say`Merge in the ${shown.kind} backup ${source.shown}`
        : say`Replace Lyra's data with the ${shown.kind} backup ${source.shown}`,
    effects: [source.effect, { action: "restore", resource: shown.digest }],
    preview: { kind: "text", text: joined(paragraphs, "\n\n") },
    readsPrivate: true,
    run: () =>
      core.awake.during(async () => {
        const content = await withStaged(core, source, { passphrase, signal }, apply);
        const unfinished = await finishImport(core, signal).then(
          () => undefined,
          (error: Error) => error,
        );
        const unwoken = await wakeSchedules(core);
        // It is committed, so a stop only leaves the rest to the service.
        if (unfinished && !signal.aborted) throw unfinished;
        if (!unfinished && !unwoken) return { content };
        const words = joined(
          [unfinished && reasonFor(unfinished), unwoken].flatMap((text) => text ?? []),
          " ",
        );
        return { content: { ...content, warning: spell(words), ...(options.owner && { warning_words: words }) } };
      }),
  });
}
