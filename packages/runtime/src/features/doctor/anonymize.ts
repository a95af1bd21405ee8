// Takes personal data out of a finding. A phrase is written in Lyra's source, so only its values can hold any.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { COMMAND_HINTS } from "../../command-hints.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { PRESETS } from "../../kernel/models/presets.ts";
import { APIS, settingsSchema } from "../../kernel/settings/schema.ts";

const HIDDEN = "<hidden>";
const OWN_FILES = ["config.json", "secrets.json", "lyra.db", "audit.db", "unsettled/journal.json"];

/** Whole values that say nothing about a person. */
const HARMLESS = [
  /^\s*$/,
  /^\d{1,6}(\.\d)?( (B|bytes?|[KMGT]iB))?$/,
  /^(Headless)?Chrome\/[\d.]+$/,
  /^termux-[a-z-]+$/,
  /^((READ|SEND|RECORD|ACCESS)_[A-Z_]+( and )?)+$/,
  /^(settings_enable_monitor_phantom_procs|activity_manager max_phantom_processes)$/,
  /^(sh|su|rish|proot-distro|pkg install [a-z -]+)$/,
  // proot-distro's usual names. The owner can give a Linux any other.
  /^(alpine|archlinux|debian|fedora|opensuse|ubuntu|void)$/,
  /^Row \d+ [a-z' ,]+\.$/,
  /^expected (array|boolean|int|number|object|record|string), received (array|boolean|null|number|object|string|undefined)$/,
  /^https:\/\/github\.com\/ggml-org\/llama\.cpp\/releases$/,
];

const SYSTEM_CODES = new Set([
  ...Object.keys(os.constants.errno),
  ...Object.keys(os.constants.signals),
  "ENOTFOUND",
  "EAI_AGAIN",
]);

const OWN_TEXTS = new Set([
  ...Object.keys(settingsSchema.shape),
  APIS.join(", "),
  ...PRESETS.flatMap(({ model, baseUrl }) => [model, baseUrl]),
  ...Object.values(COMMAND_HINTS).map((hint) => hint("")),
]);

/** What can be told of an error message that cannot be shown. */
function codesIn(text: string): string[] {
  const words = text.match(/\bHTTP [45]\d\d\b|\b[A-Z_]+\b/g) ?? [];
  return [...new Set(words.filter((word) => word.startsWith("HTTP ") || SYSTEM_CODES.has(word)))];
}

/** Lyra's folders, and what the report calls each. */
function namedFolders(kernel: Kernel): [folder: string, name: string][] {
  const data: [string, string] = [kernel.dataPath(), "<data>"];
  try {
    const { storage, workspace } = kernel.places();
    return [data, [storage, "<storage>"], [workspace, "<workspace>"]];
  } catch {
    // The settings cannot be read, which is a finding of its own.
    return [data];
  }
}

/**
 * For a check of the owner's set-up, whose values can quote anything: a server, a file, a setting. No filter could
 * find every name in those, so a value is hidden unless it is known to be harmless.
 */
export function hideUnlessHarmless(kernel: Kernel, value: string): string {
  const known = new Map([
    ...namedFolders(kernel),
    ...OWN_FILES.map((file): [string, string] => [kernel.dataPath(file), `<data>/${file}`]),
  ]).get(value);
  if (known) return known;
  if (SYSTEM_CODES.has(value) || OWN_TEXTS.has(value) || HARMLESS.some((shape) => shape.test(value))) return value;
  const codes = codesIn(value);
  return codes.length > 0 ? `<hidden: ${codes.join(", ")}>` : HIDDEN;
}

const escaped = (text: string): string =>
  text.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);

/**
 * For a check in the scratch folder, which sees none of the owner's files, settings or keys. Its errors are what a
 * bug report is for, so they stay, less the paths that lead to that folder and to Lyra's installation.
 */
export function hidePaths(kernel: Kernel, value: string): string {
  let text = value;
  for (const [folder, name] of namedFolders(kernel).slice(0, 2)) {
    const forms = [folder, fs.existsSync(folder) ? fs.realpathSync(folder) : folder].map((form) =>
      path.join(form, "/"),
    );
    const scratch = new RegExp(`(${forms.map(escaped).join("|")})\\.lyra-doctor-[\\w.]*-[0-9a-f]{8}`, "gu");
    text = text.replace(scratch, `${name}/<scratch>`);
  }
  // A path can hold spaces and quotes, so only the end of the line surely ends it. It can also follow a word with no
  // space, as in Chinese, so any slash starts one unless it continues a path in the scratch folder or a sample's name.
  return text.replace(/<\w+>\/<scratch>[^\s'":]*|"moved\/[^"/]*"|Input\/output|((?:file:|~)?\/.*)/g, (all, path) =>
    path ? HIDDEN : all,
  );
}
