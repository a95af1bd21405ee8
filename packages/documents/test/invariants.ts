// What must hold for any file, however damaged. Each check says whether the file was taken or refused.
import assert from "node:assert/strict";
import { patch } from "../src/edit/patch.ts";
import { openText } from "../src/edit/text-parts.ts";
import { addressOf } from "../src/formulas/address.ts";
import { isPastEnd } from "../src/parser/failure.ts";
import { Refusal } from "../src/parser/protocol.ts";
import { excerpt } from "../src/read/excerpt.ts";
import { openPackage, targetsOf } from "../src/read/package.ts";
import { loadBook } from "../src/read/xlsx-book.ts";
import { openWorkbook } from "../src/read/xlsx-workbook.ts";
import { readTable } from "../src/table/read-table.ts";
import { type Dice, isWellFormed, partsOf } from "./mutations.ts";

const SLIP = /undefined|NaN|\[object |native code/g;
const MARK = "Zq<&é界";

/** An error's text reaches the user, so it must be about the file, and not a slip of a reader's. */
export async function orCause<Result>(work: Promise<Result>): Promise<Result | Error> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Refusal || error.constructor === Error || isPastEnd(error)) return error;
    throw error;
  }
}

const textIn = async (bytes: Uint8Array) =>
  (await excerpt({ bytes, offset: 0, length: 300_000, scans: 0 })).pieces.map(({ text }) => text).join("");

export async function checkReading(bytes: Buffer) {
  const text = await orCause(textIn(bytes));
  if (typeof text === "string") assert.equal(text.match(/.{0,30}(NaN|\[object |native code)/)?.[0], undefined);
  return text;
}

export const checkTable = (bytes: Buffer) => orCause(readTable({ bytes, offset: 0, limit: 1000 }));

/** Only parts that match `mayChange` differ, and each is as sound as it was. */
async function checkParts(bytes: Buffer, patched: Uint8Array, mayChange: (name: string, xml: string) => boolean) {
  const before = await orCause(partsOf(bytes));
  // A damaged part that the change does not need is copied as it is.
  if (before instanceof Error) return;
  const after = await partsOf(patched);
  for (const name of before.keys()) assert(after.has(name) || /calcChain/.test(name), `${name} is lost`);
  for (const [name, content] of after) {
    if (before.get(name)?.equals(content)) continue;
    const [old, xml] = [String(before.get(name) ?? "<new/>"), String(content)];
    assert(mayChange(name, xml), `${name} has changed`);
    assert(isWellFormed(xml) || !isWellFormed(old), `${name} is no longer well formed`);
    assert((xml.match(SLIP)?.length ?? 0) <= (old.match(SLIP)?.length ?? 0), `${name} has a slip`);
  }
}

export async function checkReplacing(bytes: Buffer, { below, pick }: Dice) {
  const passagesIn = async (file: Uint8Array) =>
    (await openText(Buffer.from(file))).parts.flatMap(({ passages }) => passages.filter(({ isCopy }) => !isCopy));
  const passages = await orCause(passagesIn(bytes));
  if (passages instanceof Error) return passages;
  const letters = [...(pick(passages.filter(({ text }) => text.trim()))?.text ?? "none")];
  const start = below(Math.max(letters.length - 4, 1));
  const old = letters.slice(start, start + pick([4, 12, 60])).join("");
  const count = passages.reduce((sum, { text }) => sum + text.split(old).length - 1, 0);
  const edits = [{ old, new: MARK + pick(["", "", "\tb", "\nb", "\n\nb"]), expected_replacements: count || 1 }];
  const patched = await orCause(patch({ bytes, kind: "replace", edits }));
  if (patched instanceof Error) return patched;
  await checkParts(bytes, patched.bytes, (_, xml) => xml.includes("界"));
  const marks = (await passagesIn(patched.bytes)).reduce((sum, { text }) => sum + text.split("界").length - 1, 0);
  assert(marks >= count, `"${old}" was replaced ${marks} times of ${count}`);
  await checkReading(Buffer.from(patched.bytes));
  return patched;
}

async function bookIn(bytes: Uint8Array) {
  const zip = await openPackage(Buffer.from(bytes));
  const main = [...targetsOf(await zip.relations(""), "officeDocument"), "xl/workbook.xml"].find(zip.has);
  return loadBook(await openWorkbook(zip, main));
}

export async function checkCells(bytes: Buffer, { below, pick }: Dice) {
  const [row, column] = [below(pick([4, 12])), below(5)];
  const cell = pick([4711.5, 4711.5, MARK, { date: "2026-03-08" }, { formula: "SUM(4711,0.5)" }]);
  const patched = await orCause(
    patch({ bytes, kind: "cells", edits: [{ at: addressOf(row, column), rows: [[cell]] }] }),
  );
  if (patched instanceof Error) return patched;
  await checkParts(bytes, patched.bytes, (name) => /sheet|chart|styles|workbook|Content_Types/i.test(name));
  const [before, after] = [await bookIn(bytes), await bookIn(patched.bytes)];
  const edited = after.grids.find(({ name }) =>
    patched.changes[0]?.place.replaceAll("'", "").startsWith(`${name.replaceAll("'", "")}!`),
  );
  const wanted = typeof cell !== "object" ? cell : "date" in cell ? 46_089 - (after.from1904 ? 1462 : 0) : 4711.5;
  assert(
    after.grids.some((grid) => grid.valueAt(row, column) === wanted),
    `${patched.changes[0]?.place} does not read back`,
  );
  for (const grid of before.grids)
    grid.forEach({ top: 0, left: 0, bottom: 200, right: 50 }, (old, y, x) => {
      if (grid.name === edited?.name && y === row && x === column) return;
      const stored = (each) => (each?.grid ? each.text : each);
      if (!(old as any).array)
        assert.deepEqual(
          stored(after.grids[grid.index].at(y, x)),
          stored(old),
          `${grid.name}!${addressOf(y, x)} has changed`,
        );
    });
  return patched;
}
