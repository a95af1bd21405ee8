import fs from "node:fs";
import path from "node:path";
import { clip, codeOf } from "@lyra/platform";
import {
  type Effect,
  joined,
  LyraError,
  type ResolvedPath,
  say,
  spell,
  type Text,
  type Words,
} from "@lyra/tool-schemas";
import { androidName, attempt, changedSince, explain, forbiddenName } from "../disk/failures.ts";
import type { Item } from "../disk/item.ts";
import { lookAt } from "../disk/overlay.ts";
import { sameVersion, versionOf } from "../disk/read.ts";
import { absolute, entryPath, lineage, realPath, spellingKey, within } from "./paths.ts";
import { DISK, type View } from "./view.ts";

/** A path inside a scope, and what was there when it was resolved. */
export interface Located extends ResolvedPath {
  item?: Item;
  view: View;
  bounds: Bounds;
  /** Throws `conflict` if the path now leads elsewhere, or to something that has changed. */
  confirm(): void;
}

/** `target` follows a link at the end and `entry` does not. `browse` also admits folders on the way to chosen ones. */
export type Intent = "target" | "entry" | "browse";

/** A scope's limits at one moment. */
export interface Bounds {
  root: string;
  /** Why a real path under the root is out of reach, if it is. `named` is the path that led to it. */
  refusal(real: string, intent: Intent, named?: string): Text | undefined;
}

/** What sets one kind of scope apart. */
export interface ScopeRules {
  root: string;
  /** As in "outside the workspace". */
  name: Words;
  /** What to do about a path that leads outside. */
  elsewhere: Words;
  /** What a model is told instead, where other tools reach further. */
  otherTools?: string;
  /** Folders out of reach, each with the reason. */
  closed: { folder: string; reason: Text }[];
  /** The root has Android's limits on names. */
  android?: boolean;
  /** Maps the other names of a place to its own. */
  rewrite?(file: string, root: string): string;
  /** Makes a further test of paths under the root. */
  narrow?(root: string): Bounds["refusal"];
}

export interface Scope {
  bounds(): Bounds;
  resolve(typed: string, intent?: Intent, view?: View, bounds?: Bounds): Located;
  /** Throws if the storage cannot hold a name of this path, and gives one that it can. */
  checkNames(path: ResolvedPath): void;
  storableName(folder: string, name: string): string;
  /** Throws if moving, copying or deleting this would carry the root or a closed folder along. */
  checkDetachable(path: ResolvedPath): void;
}

const onPhoneStorage = (file: string): boolean =>
  process.platform === "android" && /^\/(storage|sdcard|mnt)(\/|$)/.test(file);

/** Linux's numbers for FAT, exFAT, SMB and FUSE, which is how it mounts many cards and drives. */
const WINDOWS_LIKE = [0x4d44, 0x2011bab0, 0xff534d42, 0xfe534d42, 0x65735546];

/** Whether a folder is, or would be, on storage that may forbid the same characters as Android's. */
function mayLimitNames(folder: string): boolean {
  const there = lineage(folder).find((one) => fs.existsSync(one)) ?? "/";
  return WINDOWS_LIKE.includes(attempt(() => fs.statfsSync(there).type) ?? 0);
}

function openRoot({ root, name, android }: ScopeRules): string {
  try {
    // The slash makes it fail for anything but a folder.
    const real = fs.realpathSync.native(`${root}/`);
    fs.accessSync(real, fs.constants.R_OK);
    return real;
  } catch (error) {
    const missing = codeOf(error) === "ENOENT";
    const problem = missing ? say`does not exist` : say`cannot be opened as a folder (${codeOf(error)})`;
    const grant = say`Run termux-setup-storage and allow access to files. If it is still missing, create it.`;
    const mend = say`${missing ? say`Create it` : say`Check its permissions`}, or choose another folder.`;
    const next = android || onPhoneStorage(root) ? grant : mend;
    throw new LyraError("unavailable", say`The folder of ${name}, ${root}, ${problem}. ${next}`);
  }
}

const isLong = (name: string): boolean => Buffer.byteLength(name) > 255;

export function checkTyped(typed: string): void {
  if (/^https?:\/\//i.test(typed))
    throw new LyraError("invalid_path", say`That is a web address, not a file.`, {
      instruction: "Call read_web_page with it as the url.",
    });
  if (typed.includes("\0") || !typed.isWellFormed())
    throw new LyraError("invalid_path", say`The path holds a NUL or half a character. Give it again without.`);
  if (typed.length > 4096 || (isLong(typed) && typed.split("/").some(isLong)))
    throw new LyraError(
      "invalid_path",
      say`The path is too long. Use a shorter one, with at most 255 bytes to a name.`,
    );
}

/** Android keeps the letter case of a path as it was typed, so the root itself can arrive in other letters. */
function withRootSpelling(real: string, root: string): string {
  const start = real.slice(0, root.length);
  if (start === root || start.toLowerCase() !== root.toLowerCase() || !within(real, start)) return real;
  const typed = attempt(() => fs.statSync(start));
  return typed && sameVersion(typed, fs.statSync(root)) ? root + real.slice(root.length) : real;
}

/** Small models invent a folder in front of a real name, as in /home/user/a.txt. This names the real one. */
function likelyMeant(typed: string, { root, refusal }: Bounds): string | undefined {
  const parts = path.isAbsolute(typed) ? path.resolve(typed).split("/") : [];
  const tail = parts
    .map((_, start) => parts.slice(start).join("/"))
    .slice(1)
    .find((name) => {
      const real = attempt(() => fs.realpathSync.native(path.join(root, name)));
      return real && within(real, root) && !refusal(real, "target");
    });
  return tail ? `If you mean the one inside, call again with the path "${tail}".` : undefined;
}

/** The `output_file` of a command, which no file tool can reach. */
const JOB_OUTPUT = /\/jobs\/(job-[0-9a-f]{8})\/output\.txt$/;

/** Confines paths to one folder. Nothing is cached, since links and folders can change between calls. */
export function createScope(rules: ScopeRules): Scope {
  const isAndroid = (real: string): boolean => !!rules.android || onPhoneStorage(real);

  function bounds(): Bounds {
    const root = openRoot(rules);
    const closed = rules.closed.map(({ folder, reason }) => ({ key: spellingKey(realPath(folder)), reason }));
    const further = rules.narrow?.(root);
    return {
      root,
      refusal(real, intent, named) {
        const key = spellingKey(real);
        return closed.find((folder) => within(key, folder.key))?.reason ?? further?.(real, intent, named);
      },
    };
  }

  function outside(typed: string, limits: Bounds): LyraError {
    const { name, elsewhere, otherTools } = rules;
    const problem = say`${clip(typed, 200)} leads outside ${name}.`;
    const meant = likelyMeant(typed, limits);
    if (!meant && !otherTools) return new LyraError("invalid_path", joined([problem, elsewhere], " "));
    const instruction = spell(joined([meant, otherTools ?? elsewhere], " "));
    return new LyraError("invalid_path", problem, { instruction });
  }

  function locate(typed: string, intent: Intent, view: View, { root, refusal }: Bounds): ResolvedPath {
    checkTyped(typed);
    const named = absolute(root, typed);
    const file = rules.rewrite?.(named, root) ?? named;
    const real = withRootSpelling(view.realPath(file, intent !== "entry", { root, android: isAndroid(root) }), root);
    const isOutside = !within(real, root);
    const reason = isOutside ? undefined : refusal(real, intent, file);
    const job = (isOutside || reason) && JOB_OUTPUT.exec(real)?.[1];
    if (job)
      throw new LyraError("invalid_path", say`That is a job's output.`, {
        instruction: `Call read_job_output with job_id ${job}.`,
      });
    if (isOutside) throw outside(typed, { root, refusal });
    if (reason) throw new LyraError("invalid_path", say`${clip(typed, 200)} ${reason}`);
    return { shown: real.slice(root === "/" ? 1 : root.length + 1) || ".", real };
  }

  function resolve(typed: string, intent: Intent = "target", view = DISK, limits = bounds()): Located {
    const { shown, real } = locate(typed, intent, view, limits);
    let item: Item | undefined;
    try {
      item = view.item(real);
    } catch (error) {
      throw explain(error, shown);
    }
    function confirm(): void {
      // A draft keeps its own paths, but not the content that it has yet to copy.
      const now = view === DISK ? resolve(typed, intent) : { real, item: item?.stats && lookAt(item.file ?? real) };
      if (now.real !== real || !sameVersion(now.item?.stats, item?.stats)) throw changedSince(shown);
    }
    return { shown, real, item, view, bounds: limits, confirm };
  }

  return {
    bounds,
    resolve,
    storableName(folder, name) {
      const nearest = androidName(name);
      return nearest !== name && (isAndroid(folder) || mayLimitNames(folder)) ? nearest : name;
    },
    checkNames({ real, shown }) {
      const refusal = isAndroid(real) && forbiddenName(shown);
      if (refusal) throw refusal;
    },
    checkDetachable({ real, shown }) {
      if (shown === ".")
        throw new LyraError("invalid_path", say`That is all of ${rules.name}. Name something inside it.`);
      // Links on the way to a closed folder count too: replacing one would put another folder in its place.
      const ways = rules.closed.flatMap(({ folder }) => [
        realPath(folder),
        ...lineage(folder).map((f) => entryPath(f)),
      ]);
      if (ways.some((way) => within(spellingKey(way), spellingKey(real))))
        throw new LyraError(
          "invalid_path",
          say`${shown} holds a folder that is out of reach. Name its items one by one.`,
        );
    },
  };
}

/** The `closed` rules for the `exclude` option. */
export function excluded(folders: string[] = []): ScopeRules["closed"] {
  const reason = say`is in a folder that is kept from the file tools, such as Lyra's own data. Leave it to the user.`;
  return folders.map((folder) => ({ folder: absolute(".", folder), reason }));
}

export function effectOn(action: "read" | "write", { real, item }: ResolvedPath & { item?: Item }): Effect {
  const scope = action === "read" && item?.kind === "folder" ? real : path.dirname(real);
  return {
    action,
    resource: real,
    ...(scope !== "/" && { scope }),
    ...(item?.kind === "file" && item.stats && { version: versionOf(item.stats) }),
  };
}
