// What an Office file holds that a file written anew may lack. The names of its parts tell.
import { openZip } from "@lyra/platform/zip";
import { unescaped } from "../read/drawing.ts";
import { openPackage } from "../read/package.ts";
import { findAll } from "../read/tree.ts";

const PARTS = {
  charts: /\/charts\/chart[^/]*\.xml$/,
  pictures: /\/media\/./,
  comments: /\/comments?\d*\.xml$/,
  margins: /^word\/(header|footer)\d*\.xml$/,
  pivotTables: /\/pivottables\/[^/]*\.xml$/,
  macros: /vbaproject\.bin$/,
  // Every program but Lyra writes these, so the file has been through one.
  formatting: /^docprops\/|\/theme\//,
};

export type Feature = keyof typeof PARTS;

export interface Losses {
  sheets: string[];
  features: Feature[];
  /** It is locked, damaged or no Office file, so nobody can say what is lost. */
  isUnreadable?: boolean;
}

async function contentsOf(bytes: Uint8Array): Promise<{ names: string[]; sheets: string[] }> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const entries = await Array.fromAsync((await openZip(file)).entries());
  const sheets = findAll(await (await openPackage(file)).xml("xl/workbook.xml"), "sheet");
  return {
    names: entries.map(({ name }) => name.toLowerCase()),
    sheets: sheets.map(({ attributes }) => unescaped(attributes.name ?? "")),
  };
}

/** The parser's job: what is gone once `after` replaces `before`, besides the text or cells that it rewrites. */
export async function losses({ before, after }: { before: Uint8Array; after: Uint8Array }): Promise<Losses> {
  const old = await contentsOf(before).catch(() => undefined);
  if (!old) return { sheets: [], features: [], isUnreadable: true };
  const next = await contentsOf(after);
  const count = (names: string[], feature: Feature): number => names.filter((name) => PARTS[feature].test(name)).length;
  const kept = new Set(next.sheets.map((name) => name.toLowerCase()));
  return {
    sheets: old.sheets.filter((name) => !kept.has(name.toLowerCase())),
    features: (Object.keys(PARTS) as Feature[]).filter((each) => count(old.names, each) > count(next.names, each)),
  };
}
