// Whole jobs: their files, the script that a model would write, and what must be true afterwards.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pdf } from "../../packages/documents/test/pdf.ts";

type Content = { text: string; rows: Record<string, unknown>[]; entries: { size: number }[] };

/** Paths are from the root of shared storage, in which the workspace is `Lyra/`. */
export interface Device {
  write(name: string, content: string | Uint8Array, modified?: Date): void;
  list(folder: string): string[];
  /** A tool's content, approved ahead. */
  tool(name: string, args: object): Promise<Content>;
}

export interface Job {
  name: string;
  prompt: string;
  /** The families that the model loads first. */
  families: string[];
  code: string;
  setUp(device: Device): unknown;
  check(device: Device): Promise<void>;
}

const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const PHOTO = path.join(import.meta.dirname, "../../packages/documents/test/pictures/camera.jpg");

/** The stand-in's answer to `ask_model`, from nothing but the request. */
export function readReceipt(request: string): string {
  const [, shop, total] = /Receipt from (\w+), total (\d+\.\d+)/.exec(request) ?? [];
  return JSON.stringify({ shop, total: Number(total) });
}

export const JOBS: Job[] = [
  {
    name: "40 receipts renamed and totalled",
    prompt: "Name the receipts in Download by shop and amount, and total them in a workbook",
    families: ["documents"],
    setUp: ({ write }) =>
      times(40, (at) => write(`Download/scan${at}.pdf`, pdf("Scan", [`Receipt from Shop${at % 7}, total ${at}.50`]))),
    code: `
      const schema = { type: "object", properties: { shop: { type: "string" }, total: { type: "number" } }, required: ["shop", "total"] };
      const { entries } = await tools.global_list_directory({ path: "Download", glob: "*.pdf" });
      const rows = await Promise.all(entries.map(async ({ name }) => {
        const from = "Download/" + name;
        const { shop, total } = await tools.ask_model({ prompt: "Which shop, and what total?", path: from, schema });
        await tools.global_rename_move({ from, to: "Download/" + shop + " " + total.toFixed(2) + ".pdf" });
        return [shop, total];
      }));
      const total = ["Total", { formula: "SUM(B2:B" + (rows.length + 1) + ")" }];
      await tools.write_document({ path: "receipts.xlsx", sheets: [{ name: "Receipts", rows: [["Shop", "Paid"], ...rows, total] }] });
      return rows.length;`,
    async check({ list, tool }) {
      assert.deepEqual(list("Download"), times(40, (at) => `Shop${at % 7} ${at}.50.pdf`).sort());
      const { rows } = await tool("read_table", { path: "receipts.xlsx" });
      assert.equal(rows.at(-1)?.Paid, sum(times(40, (at) => at + 0.5)));
    },
  },
  {
    name: "5,000 rows summed by category",
    prompt: "Sum bank.csv by category, into a workbook",
    families: ["documents"],
    setUp: ({ write }) =>
      write("Lyra/bank.csv", `Category,Amount\n${times(5000, (at) => `kind ${at % 8},${at}\n`).join("")}`),
    code: `
      const { rows } = await tools.read_table({ path: "bank.csv" });
      const byKind = Object.groupBy(rows, (row) => row.Category);
      const totals = Object.entries(byKind).map(([kind, list]) => [kind, list.reduce((sum, row) => sum + row.Amount, 0)]);
      await tools.write_document({ path: "totals.xlsx", sheets: [{ name: "Totals", rows: [["Category", "Spent"], ...totals] }] });
      return totals;`,
    async check({ tool }) {
      const totals = times(8, (kind) => ({ Category: `kind ${kind}`, Spent: sum(times(625, (at) => at * 8 + kind)) }));
      assert.deepEqual((await tool("read_table", { path: "totals.xlsx" })).rows, totals);
    },
  },
  {
    name: "Duplicates and old screenshots removed",
    prompt: "Delete the duplicates in Pictures, and the screenshots that are over 90 days old",
    families: ["global"],
    setUp({ write }) {
      times(60, (at) => write(`Pictures/photo ${at}.jpg`, `picture ${at % 40}`));
      times(220, (at) =>
        write(`Pictures/Screenshots/${at}.png`, `screen ${at}`, at < 208 ? new Date(2020, 0) : undefined),
      );
    },
    code: `
      const { entries } = await tools.global_list_directory({ path: "Pictures", depth: 2 });
      const seen = new Set();
      for (const { name, kind, modified } of entries) {
        if (kind !== "file") continue;
        const path = "Pictures/" + name;
        const isOld = name.startsWith("Screenshots/") && Date.now() - new Date(modified) > 90 * 864e5;
        const sha256 = isOld || (await tools.global_get_file_info({ path, sha256: true })).sha256;
        if (isOld || seen.has(sha256)) await tools.global_delete_file_or_folder({ path });
        seen.add(sha256);
      }`,
    async check({ list }) {
      assert.deepEqual([list("Pictures").length, list("Pictures/Screenshots").length], [41, 12]);
    },
  },
  {
    name: "A contract for each of 20 rows",
    prompt: "Fill in lease.docx for each tenant in tenants.csv",
    families: ["documents"],
    async setUp({ write, tool }) {
      write("Lyra/tenants.csv", `Name,Rent\n${times(20, (at) => `Tenant ${at},${1000 + at}\n`).join("")}`);
      await tool("write_document", { path: "lease.docx", markdown: "# Lease\n\n**NAME** pays RENT a month." });
    },
    code: `
      for (const { Name, Rent } of (await tools.read_table({ path: "tenants.csv" })).rows) {
        const replace = [{ old: "NAME", new: Name }, { old: "RENT", new: Rent.toLocaleString("en") }];
        await tools.edit_document({ path: "lease.docx", to: "leases/" + Name + ".docx", replace });
      }`,
    async check({ list, tool }) {
      assert.equal(list("Lyra/leases").length, 20);
      assert.match((await tool("read_document", { path: "leases/Tenant 19.docx" })).text, /Tenant 19\W* pays 1,019/);
    },
  },
  {
    name: "30 photos shrunk and zipped",
    prompt: "Zip small copies of the photos in trip",
    families: ["documents"],
    setUp: ({ write }) => times(30, (at) => write(`Lyra/trip/${at}.jpg`, fs.readFileSync(PHOTO))),
    code: `
      const names = (await tools.list_directory({ path: "trip" })).entries.map(({ name }) => name);
      for (const name of names) await tools.convert_image({ path: "trip/" + name, to: "small/" + name, max_side: 200 });
      await tools.create_archive({ paths: ["small"], to: "trip.zip" });
      await tools.change_files({ changes: [{ action: "delete", path: "small" }] });`,
    async check({ list, tool }) {
      const { entries } = await tool("list_archive", { path: "trip.zip" });
      const small = entries.filter(({ size }) => size > 0 && size < fs.statSync(PHOTO).size);
      assert.deepEqual([list("Lyra"), small.length], [["trip", "trip.zip"], 30]);
    },
  },
];
