import os from "node:os";
import path from "node:path";
import type { Settings } from "./settings/schema.ts";

export type Environment = Record<string, string | undefined>;

const ANDROID_STORAGE = "/storage/emulated/0";

/** Where things are. All paths are absolute. */
export interface Places {
  termux: boolean;
  /** The person's home folder. */
  home: string;
  /** Lyra's own folder. */
  data: string;
  workspace: string;
  /** Shared storage. */
  storage: string;
}

/** The places that settings have no say in. */
export function fixedPlaces(env: Environment): Pick<Places, "termux" | "home" | "data"> {
  const home = env.HOME || os.homedir();
  const termux = process.platform === "android" || !!env.TERMUX_VERSION;
  return { termux, home, data: absolute(env.LYRA_HOME || "~/.lyra", home) };
}

/** A flag beats a variable, which beats a setting. */
export function findPlaces(env: Environment, settings: Settings, workspaceFlag?: string): Places {
  const fixed = fixedPlaces(env);
  const { termux, home } = fixed;
  const stored = (value?: string): string | undefined => value && absolute(value, home, home);
  const storage = absolute(
    env.LYRA_STORAGE_ROOT || stored(settings.storageRoot) || (termux ? ANDROID_STORAGE : home),
    home,
  );
  const usual = termux ? path.join(storage, "Lyra") : process.cwd();
  const workspace = absolute(workspaceFlag || env.LYRA_WORKSPACE || stored(settings.workspace) || usual, home);
  return { ...fixed, storage, workspace };
}

function absolute(typed: string, home: string, from = "."): string {
  return path.resolve(
    from,
    typed.replace(/^~(?=\/|$)/, () => home),
  );
}
