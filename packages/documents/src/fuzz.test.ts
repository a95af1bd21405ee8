// A long campaign: FUZZ_SEED=1000 FUZZ_RUNS=5000 vitest run packages/documents/src/fuzz.test.ts
import fs from "node:fs";
import { pictureFacts } from "@lyra/platform/picture-facts";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkCells, checkReading, checkReplacing, checkTable, orCause } from "../test/invariants.ts";
import { type Dice, dice, isWellFormed, partsOf, withOddBytes, withOddParts } from "../test/mutations.ts";
import { documentGate, sample, textOf } from "../test/reading.ts";
import { columnName } from "./formulas/address.ts";
import { shifted, spelled, tokensOf } from "./formulas/syntax.ts";
import { fill } from "./pdf/fill.ts";
import { convert } from "./picture/convert.ts";
import { shrink } from "./picture/pixels.ts";
import { unpackRows } from "./table/batches.ts";
import { readTable } from "./table/read-table.ts";
import { writeDocx } from "./write/docx.ts";
import { writeXlsx } from "./write/xlsx.ts";

const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 1);
const RUNS = Number(process.env.FUZZ_RUNS ?? 6);

/** A test that runs once for each seed, and `times` as often if it is cheap. */
function fuzz(name: string, check: (random: Dice) => unknown, times = 1) {
  test(name, { timeout: RUNS * 12_000 }, async () => {
    for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS * times; seed++) {
      try {
        await check(dice(seed));
      } catch (cause) {
        throw new Error(`Seed ${seed}: ${cause}`, { cause });
      }
    }
  });
}

const many = <Item>({ below }: Dice, most: number, make: () => Item) => Array.from({ length: 1 + below(most) }, make);

async function expectWellFormed(zip: Uint8Array) {
  for (const [name, content] of await partsOf(zip)) expect(isWellFormed(String(content)), name).toBe(true);
}

for (const [names, checks] of [
  ["lease.docx talk.pptx", [checkReading, checkReplacing]],
  ["budget.xlsx trip.xlsx", [checkReading, checkTable, checkCells]],
  ["budget.ods trip.ods", [checkReading, checkTable]],
  ["lease.odt terms.odt talk.odp terms.odp lease.epub", [checkReading]],
] as const)
  for (const name of names.split(" "))
    fuzz(`${name} with odd parts gives a sound result or a cause`, async (random) => {
      const bytes = await withOddParts(sample(name), await partsOf(sample(name)), random);
      for (const check of checks) await check(bytes, random);
    });

for (const name of ["lease.doc", "budget.xls", "trip.xls", "lease.pdf", "budget.xlsx"])
  fuzz(`${name} with odd bytes gives text or a cause`, async (random) => {
    const bytes = withOddBytes(sample(name), random);
    await checkReading(bytes);
    if (name.endsWith("xlsx")) await checkCells(bytes, random);
  });

fuzz("a form with odd entries is filled or refused", async ({ below, pick }) => {
  const pieces = sample("form.pdf")
    .toString("latin1")
    .split(/((?<=\/(?:Rect|BBox|MaxLen|Ff|F|Opt|DA|V|AS|FT|Parent|Kids|N|T|AP) (?:\[ )?)[^\s\]]+)/);
  const odd = ["0", "-1", "99999999", "null", "()", "/x", "[]", "(/X 0 Tf)", "(/Helv 99999 Tf)", "1", "5"];
  for (let left = pick([1, 4, 20]); left > 0; left--) pieces[below(pieces.length >> 1) * 2 + 1] = pick(odd);
  const [name, value] = [pick(["Text1", "notes", "code"]), pick(["Åsa", "林梅", "a(\\b"])];
  const fields = { [name]: value, ...pick([{}, { power: true }, { size: "large" }, { quay: "South" }]) };
  const filled = await orCause(fill(Buffer.from(pieces.join(""), "latin1"), fields));
  if (filled instanceof Error) return;
  const again = await fill(filled.bytes, { [name]: "x" }).catch(() => undefined);
  if (again) expect(again.changes[0].before).toBe(value);
  expect(Buffer.from(filled.bytes).toString("latin1")).not.toMatch(/NaN |Infinity/);
});

fuzz(
  "a picture with odd bytes gives its facts, and a picture or a cause",
  async (random) => {
    const name = random.pick([
      "dated.jpg",
      "dated.png",
      "dated.webp",
      "dated.heic",
      "deep.png",
      "interlaced.png",
      "moving.gif",
    ]);
    const bytes = withOddBytes(fs.readFileSync(new URL(`../test/pictures/${name}`, import.meta.url)), random);
    const { width = 0, height = 0, orientation = 1, taken } = pictureFacts(bytes) ?? {};
    expect([width >= 0, height >= 0, orientation >= 1 && orientation <= 8]).toEqual([true, true, true]);
    expect(taken === undefined || !Number.isNaN(Date.parse(taken)), taken).toBe(true);
    if (width * height > 1e6) return;
    const made = await orCause(convert({ bytes, taken, format: random.pick(["png", "jpeg"]), maxSide: 50 }));
    if (made instanceof Error) return;
    expect(pictureFacts(made.bytes)).toMatchObject({ width: made.width, height: made.height, orientation: 1 });
  },
  5,
);

fuzz(
  "shrinking fills every pixel, at any two sizes",
  ({ below }) => {
    const [width, height] = [1 + below(60), 1 + below(200)];
    const picture = {
      width,
      height,
      rgb: Buffer.alloc(width * height * 3, "abc"),
      alpha: Buffer.alloc(width * height, 7),
    };
    const size = { width: 1 + below(width), height: 1 + below(height) };
    const { rgb, alpha } = shrink(picture, size);
    expect(Buffer.alloc(size.width * size.height * 3, "abc").equals(rgb)).toBe(true);
    expect(Buffer.alloc(size.width * size.height, 7).equals(alpha)).toBe(true);
  },
  20,
);

fuzz(
  "copying a formula moves its relative references and nothing else",
  (random) => {
    const { below, pick } = random;
    const terms = many(random, 6, () => {
      const [row, column, left, top] = [below(5000), below(800), pick(["", "$"]), pick(["", "$"])];
      const x = (by: number) => left + columnName(column + (left ? 0 : by));
      const y = (by: number) => top + (row + 1 + (top ? 0 : by));
      const sheet = pick(["", "Q1!", "'A1 ''B2'!", "表1!", "Jan:Mar!", "[1]Old!"]);
      const fixed = pick(['"A1""B2"', "1E5", "1.5E+10", "T[A1]", "rate_A1", "A1B", "{1,2}", "#DIV/0!", "ATAN2(1,2)"]);
      return pick([
        (down, right) => `LOG10(${sheet}${x(right)}${y(down)})`,
        (down, right) => `${sheet}${x(right)}${y(down)}:$ZZZ$9999`,
        (_, right) => `${sheet}${x(right)}:${x(right)}`,
        (down) => `${sheet}${y(down)}:${y(down)}`,
        () => fixed,
      ]) as (down: number, right: number) => string;
    });
    const text = (down: number, right: number) => terms.map((term) => term(down, right)).join("+");
    const [down, right] = [below(100), below(100)];
    expect(
      shifted(tokensOf(text(0, 0)), down, right)
        .map(spelled)
        .join(""),
    ).toBe(text(down, right));
  },
  20,
);

fuzz(
  "any formula is written soundly or refused",
  async (random) => {
    const { pick } = random;
    const term = (depth: number): string =>
      depth > 0 && random.below(3) > 0
        ? `${pick(["SUM", "IF", "ROUND", "SUMIF", "VLOOKUP", "MATCH", "INDEX", "TEXT", "IFERROR", "UNIQUE", "COUNTIFS", "LET", "MAX", "OFFSET", "SUBTOTAL", ""])}(${many(random, 4, () => term(depth - 1))})`
        : pick(["A1", "A1:B2", "A:A", "C3", "-1", "1E308*9", '"<&"', '""', "", "x", "{1,2}", "#N/A", "A1&B1", "A2%"]);
    const rows = [
      [1, "a"],
      [2, "b"],
      [null, null, { formula: term(3) }],
    ];
    const made = await orCause(writeXlsx([{ name: "S", rows }]));
    if (made instanceof Error) return;
    await expectWellFormed(made.bytes);
    await checkReading(Buffer.from(made.bytes));
  },
  2,
);

fuzz("any Markdown is written soundly or refused", async (random) => {
  const signs = [
    ..."*_`~|\n\n\n#>[]()!\\<&\t\0\ud800a界",
    "- ",
    "1. ",
    "- [x] ",
    "|-|\n",
    "```",
    "&#0;",
    "[a]: b",
    "(http://a/<)",
  ];
  const made = await orCause(writeDocx(many(random, 80, () => random.pick(signs)).join("")));
  if (made instanceof Error) return;
  await expectWellFormed(made);
  await textOf(made);
});

fuzz(
  "a table reads the same in every dialect",
  async (random) => {
    const { below, pick } = random;
    const [delimiter, end, locale] = [
      pick([..."\t;,|"]),
      pick(["\n", "\r\n"]),
      pick(["en-US", "de-DE", "fr-FR", "de-CH", "en-IN"]),
    ];
    const dated = pick(["$1-$2-$3", "$3.$2.$1", "$3/$2/$1", "$2/$3/$1", "$1年$2月$3日"]);
    const rows = [
      ["Rope", 1234.56, "2026-03-18", "007"],
      ...many(random, 9, () => [
        `x${many(random, 5, () => pick([...'a界,;|\t"\n1'])).join("")}x`,
        (below(2e8) - 1e8) / 100,
        new Date(below(20_000) * 86_400_000).toISOString().slice(0, 10),
        String(below(1000)),
      ]),
    ];
    const shown = rows.map(([name, sum, day, id]) => [
      name,
      sum.toLocaleString(locale, { minimumFractionDigits: 2 }),
      String(day).replace(/(\d+)-(\d+)-(\d+)/, dated),
      id,
    ]);
    const field = (text) => (text.includes(delimiter) || /["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const text = [["Name", "Sum", "Day", "Id"], ...shown].map((row) => row.map(field).join(delimiter)).join(end);
    const bytes = Buffer.from(pick(["", "\ufeff"]) + text + pick(["", end]));
    expect((await readTable({ bytes, offset: 0, limit: 99 })).batches.flatMap(unpackRows), text).toEqual(rows);
    await checkTable(withOddBytes(bytes, random));
  },
  5,
);

test("any text for pages gives pages or says how to write it", async () => {
  const { call } = documentGate({ "talk.pptx": sample("talk.pptx") });
  const pages = fc.array(fc.constantFrom(..."0129-–~, ２x", "9".repeat(400)), { maxLength: 5 });
  const property = fc.asyncProperty(pages, async (signs) => {
    const { error = "" } = await call("read_document", { path: "talk.pptx", pages: signs.join("") });
    expect(error).toMatch(/^$|Give (it as|pages from)|pages/);
  });
  await fc.assert(property, { seed: FIRST_SEED, numRuns: 60 });
}, 60_000);
