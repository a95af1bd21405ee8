import { clip, isObject } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import { normalizeBlocklistEntry } from "@lyra/web-research";
import type { SignIn, SignInStore } from "@lyra/web-research/browser";
import type { Core } from "../../kernel/core.ts";
import { openJsonFile } from "../../kernel/settings/json-file.ts";

/** The sites that the person chose to stay signed in to, in the browser. */
export interface SignIns {
  list(): string[];
  /** Takes a site, one of its hosts or a URL, and gives the site. The site itself is not told. */
  forget(site: string): string;
}

type Sites = Record<string, SignIn>;

function openSites(core: Core): { read(): Sites; update(change: (sites: Sites) => Sites): void } {
  const file = core.dataPath("sign-ins.json");
  const json = openJsonFile(file, 1, ({ sites = {} }) => {
    const isSignIn = (value: unknown): boolean =>
      isObject(value) && Array.isArray(value.cookies) && isObject(value.storage);
    if (isObject(sites) && Object.values(sites).every(isSignIn)) return sites as Sites;
    throw new LyraError("failed", `${file} is damaged. Delete it, and sign in again.`);
  });
  return {
    read: json.read,
    update: (change) => core.database().transaction(() => json.write({ sites: change(json.read()) })),
  };
}

export function signInStore(core: Core): SignInStore {
  const { read, update } = openSites(core);
  return {
    get: (site) => (Object.hasOwn(read(), site) ? read()[site] : undefined),
    set: (site, signIn) => update((sites) => ({ ...sites, [site]: signIn })),
  };
}

export function openSignIns(core: Core): SignIns {
  const { read, update } = openSites(core);
  const list = (): string[] => Object.keys(read()).sort();
  return {
    list,
    forget(typed) {
      core.requireOwner("forget a sign-in");
      const host = list().includes(typed) ? typed : normalizeBlocklistEntry(typed);
      const site = list().find((name) => `.${host}`.endsWith(`.${name}`));
      if (!site) throw new LyraError("not_found", `No sign-in is kept for ${clip(host, 200)}.`);
      update(({ [site]: _forgotten, ...others }) => others);
      return site;
    },
  };
}
