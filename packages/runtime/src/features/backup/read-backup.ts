import { clip, isObject } from "@lyra/platform";
import { hint, LyraError, say } from "@lyra/tool-schemas";
import * as z from "zod";
import { check, parseJson, readJson, readText, requireFile } from "../../kernel/backup/checked.ts";
import { filesUnder, type SetFile } from "../../kernel/backup/file-set.ts";
import { tooLarge } from "../../kernel/backup/zip.ts";
import { settingsSchema } from "../../kernel/settings/schema.ts";
import { migrateRule } from "../../kernel/store/migrated-shapes.ts";
import { type BackupLine, type Contents, conversationLine, FORMAT, messageLine, rulesSchema } from "./format.ts";
import { readLyraCode } from "./lyra-code.ts";
import { sealedSchema, unseal } from "./sealed-secrets.ts";

const LONGEST_LINE = 128 << 20;

async function* textLines(file: SetFile): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let open = "";
  for await (const chunk of file.read()) {
    const [first, ...more] = decoder.decode(chunk, { stream: true }).split("\n");
    open += first;
    if (open.length > LONGEST_LINE) throw tooLarge("A message in the backup", LONGEST_LINE);
    for (const next of more) {
      yield open;
      open = next;
    }
  }
  yield open;
}

async function* readLines(file: SetFile): AsyncGenerator<BackupLine> {
  let number = 0;
  for await (const text of textLines(file)) {
    const where = `line ${++number} of ${file.name}`;
    if (!text.trim()) continue;
    const value = parseJson(text, where);
    yield check<BackupLine>(isObject(value) && "conversation" in value ? conversationLine : messageLine, value, where);
  }
}

async function readOwn(files: SetFile[], lost: string[], passphrase?: string): Promise<Contents> {
  const file = (name: string): SetFile => requireFile(files, name);
  const settings = await readText(file("settings.json"));
  const sealed = files.find(({ name }) => name === "secrets.json");
  const rules = await readJson(file("rules.json"), rulesSchema);
  const dropped = rules.filter((rule) => migrateRule(rule).length === 0);
  const opens = sealed && passphrase !== undefined;
  return {
    kind: "Lyra",
    settings: check(settingsSchema, parseJson(settings, "settings.json"), "settings.json"),
    secrets: opens ? unseal(await readJson(sealed, sealedSchema), settings, passphrase) : {},
    rules: rules.flatMap(migrateRule),
    files,
    lines: readLines(file("conversations.jsonl")),
    leftOut: [
      ...(sealed && !opens ? [say`Its keys and passwords, which need the passphrase.${hint("import-secrets")}`] : []),
      ...dropped.map(({ scope }) => say`A standing rule for a command, which names no folder: ${clip(scope, 200)}`),
      ...lost.map((what) => say`What was damaged when the backup was made: ${clip(what, 200)}`),
    ],
  };
}

/** Reads a backup of Lyra's or of Lyra-Code's, also one that was unpacked and zipped again as a folder. */
export async function readBackup(all: SetFile[], shown: string, passphrase?: string): Promise<Contents> {
  const manifestFile = all.find(({ name }) => /^([^/]+\/)?manifest\.json$/.test(name));
  const files = filesUnder(all, manifestFile?.name.replace(/[^/]*$/, "") ?? "");
  const manifest = manifestFile ? await readJson(manifestFile, z.looseObject({})) : {};
  const lyraCode = /^lyra_backup_manifest_v(\d+)$/.exec(String(manifest.schema))?.[1];
  if (lyraCode === "1") return readLyraCode(files, manifest);
  if (manifest.format === FORMAT.format && manifest.version === FORMAT.version)
    return readOwn(files, z.array(z.string()).catch([]).parse(manifest.lost), passphrase);
  if (!lyraCode && manifest.format !== FORMAT.format)
    throw new LyraError(
      "failed",
      say`${shown} is not a backup of Lyra or Lyra-Code. Name the zip that an export wrote.`,
    );
  const version = clip(lyraCode ?? `${JSON.stringify(manifest.version)}`, 20);
  const found = say`${shown} is a version ${version} backup, and this Lyra reads version ${FORMAT.version}.`;
  throw new LyraError("unavailable", say`${found} Update Lyra to import a newer one.`);
}
