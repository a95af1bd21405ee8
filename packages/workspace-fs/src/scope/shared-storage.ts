import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { say } from "@lyra/tool-schemas";
import { HIDDEN, refuseHidden } from "./home.ts";
import { absolute, realPath, within } from "./paths.ts";
import { type Bounds, createScope, excluded, type Scope } from "./scope.ts";

const ALIASES = ["/storage/emulated/0", "/storage/self/primary", "/sdcard", "/mnt/sdcard", "~/storage/shared"];
const APP_PRIVATE = "is private to an app, and out of reach. That app can export the file to Download.";
const TERMUX = "/data/data/com.termux";

/** On a phone the aliases are links, and need no help. For any other root they are taken to mean it. */
function withoutAlias(file: string, root: string): string {
  if (within(root, "/storage") || within(file, root)) return file;
  const alias = ALIASES.map((name) => absolute("/", name)).find((name) => within(file, name));
  return alias ? path.join(root, file.slice(alias.length)) : file;
}

/** Where both folders really exist, what is in either stays within reach. */
function withOneDownloadFolder(file: string, root: string): string {
  const [first = "", ...rest] = path.relative(root, file).split("/");
  if (!/^downloads?$/i.test(first)) return file;
  const folders = ["Download", "Downloads", first].map((name) => path.join(root, name));
  const files = folders.map((folder) => path.join(folder, ...rest));
  const folder = folders.find(fs.existsSync) ?? path.join(root, "Download");
  return [file, ...files].find(fs.existsSync) ?? path.join(folder, ...rest);
}

const rewrite = (file: string, root: string): string => withOneDownloadFolder(withoutAlias(file, root), root);

export interface SharedStorage {
  /** `/storage/emulated/0` on a phone, or the home folder. */
  root: string;
  /** Whether the root is Android's storage. By default, whether this is Android. */
  android?: boolean;
  /** Only these folders are in reach. Absent or empty means all of the root. */
  folders?: string[];
  /** Absolute folders that are out of reach, whether or not they exist yet. */
  exclude?: string[];
}

export function sharedStorageScope(options: SharedStorage): Scope {
  const { android = process.platform === "android", folders = [] } = options;
  const root = absolute(".", options.root);
  const appFolders = ["data", "obb", "sandbox"].map((name) => path.join(root, "Android", name));
  if (!within(root, TERMUX)) appFolders.push(TERMUX);
  const closed = [...excluded(options.exclude), ...appFolders.map((folder) => ({ folder, reason: APP_PRIVATE }))];
  // One closed dot-folder keeps a home folder below the root from being moved or copied whole.
  if (!android) closed.push({ folder: absolute("/", "~/.ssh"), reason: HIDDEN });

  function narrow(realRoot: string): Bounds["refusal"] {
    const homes = android ? [] : [realRoot, realPath(os.homedir())];
    const hidden = refuseHidden(homes.filter((home) => within(home, realRoot)));
    const chosen = folders.map((folder) => realPath(rewrite(absolute(realRoot, folder), realRoot)));
    const spelt = android ? (file: string): string => file.toLowerCase() : (file: string): string => file;
    return (real, intent, named = real) => {
      if (hidden(real, intent, named)) return HIDDEN;
      const reaches = (folder: string): boolean =>
        within(spelt(real), spelt(folder)) || (intent === "browse" && within(folder, real));
      if (chosen.length > 0 && !chosen.some(reaches))
        return say`is outside the folders that the user has opened. Use one of: ${folders.join(", ")}.`;
    };
  }

  return createScope({
    root,
    name: say`shared storage`,
    elsewhere: say`Use a path under ${root}.`,
    closed,
    android,
    rewrite,
    narrow,
  });
}
