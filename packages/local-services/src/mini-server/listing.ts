import fs from "node:fs/promises";
import { formatBytes } from "@lyra/platform";
import type { ServedFolder } from "./served-folder.ts";

const MOST_ENTRIES = 5000;

const STYLE =
  ":root{color-scheme:light dark}body{font:1rem system-ui;max-width:44rem;margin:auto;padding:1rem;overflow-wrap:anywhere}" +
  "ul{padding:0}li{display:flex;justify-content:space-between;gap:1rem;padding:.6rem 0}small{flex:none}";

const text = (value: string): string => value.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** A page of links to what may be served in one folder. `name` ends in a slash. */
export async function listingPage(folder: ServedFolder, name: string, real: string): Promise<string> {
  const names = (await fs.readdir(real)).sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const items = await Promise.all(
    names.slice(0, MOST_ENTRIES).map(async (entry) => {
      const stats = (await folder.find(name + entry))?.stats;
      if (!stats) return "";
      const [slash, size] = stats.isDirectory() ? ["/", ""] : ["", formatBytes(stats.size)];
      return `<li><a href="${text(encodeURIComponent(entry))}${slash}">${text(entry)}${slash}</a><small>${size}</small></li>`;
    }),
  );
  const up = name === "/" ? "" : '<li><a href="../">../</a></li>';
  const cut =
    names.length > MOST_ENTRIES ? `<p>Only the first ${MOST_ENTRIES} of ${names.length} names are listed.</p>` : "";
  return `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${text(name)}</title><style>${STYLE}</style><h1>${text(name)}</h1><ul>${up}${items.join("")}</ul>${cut}`;
}
