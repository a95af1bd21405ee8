import * as fc from "fast-check";
import { expect, test } from "vitest";
import yauzl from "yauzl";
import { documentGate, sample, textOf, zipOf } from "../../test/reading.ts";
import { openPackage } from "./package.ts";

const RUNS = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 20),
  endOnFailure: true,
};
const VALUES = ["", "-1", "0", "1.5", "x", "2000000000", "1e99", "constructor", "../.."];
const places = fc.array(fc.noBias(fc.tuple(fc.nat(), fc.nat())), { minLength: 20, maxLength: 60 });

/** A parser's own error reaches the user as "is damaged", so it must be about the file and not a slip of a reader's. */
async function expectTextOrCause(bytes) {
  const outcome = await textOf(bytes).catch((error) => error);
  if (typeof outcome === "string") expect(outcome).not.toMatch(/undefined|NaN|\[object |native code/);
  else expect(String(outcome)).not.toMatch(/TypeError|Invalid (array|count|string|time)|call stack|undefined/);
}

/** Changes values and numbers and leaves the XML well formed, so that the readers see it and not only the parser. */
function withOddValues(xml, edits) {
  const pieces = xml.split(/((?<=\s(?!xml|encoding)[\w:-]+=")[^"]*(?=")|(?<=>)[\d.]+(?=<))/);
  const count = pieces.length >> 1;
  for (const [at, value] of count ? edits : []) pieces[(at % count) * 2 + 1] = VALUES[value % VALUES.length];
  return pieces.join("");
}

async function partsOf(bytes) {
  const [zip, parts] = [await openPackage(bytes), {}];
  for await (const { fileName } of (await yauzl.fromBufferPromise(bytes)).eachEntry())
    if (/\.(xml|rels|xhtml|opf)$|^mimetype/.test(fileName)) parts[fileName] = (await zip.bytes(fileName)).toString();
  return Object.entries<string>(parts);
}

test.each([
  "lease.docx",
  "budget.xlsx",
  "trip.xlsx",
  "trip.ods",
  "talk.pptx",
  "lease.odt",
  "budget.ods",
  "talk.odp",
  "lease.epub",
  "terms.odt",
  "terms.odp",
])(
  "%s with odd values gives text or a cause",
  async (name) => {
    const parts = await partsOf(sample(name));
    const property = fc.asyncProperty(places, async (edits) => {
      const changed = parts.map(([part, xml]) => [part, withOddValues(xml, edits.slice(0, xml.length >> 8))]);
      await expectTextOrCause(
        await zipOf(
          Object.fromEntries(
            changed.map(([part, xml], at) => (/rels$|container/.test(part) ? parts[at] : [part, xml])),
          ),
        ),
      );
    });
    await fc.assert(property, RUNS);
  },
  120_000,
);

test.each(["lease.doc", "budget.xls", "trip.xls", "lease.pdf"])(
  "%s with damaged bytes gives text or a cause",
  async (name) => {
    const property = fc.asyncProperty(places, async (edits) => {
      const bytes = sample(name);
      for (const [at, value] of edits) bytes[8 + (at % (bytes.length - 8))] = value;
      await expectTextOrCause(bytes);
    });
    await fc.assert(property, RUNS);
  },
  120_000,
);

test("any text for pages gives pages or says how to write it", async () => {
  const { call } = documentGate({ "talk.pptx": sample("talk.pptx") });
  const pages = fc.array(fc.constantFrom(..."0129-–~, ２x", "9".repeat(400)), { maxLength: 5 });
  const property = fc.asyncProperty(pages, async (signs) => {
    const { error = "" } = await call("read_document", { path: "talk.pptx", pages: signs.join("") });
    expect(error).toMatch(/^$|Give (it as|pages from)|pages/);
  });
  await fc.assert(property, { ...RUNS, numRuns: 60 });
}, 60_000);
