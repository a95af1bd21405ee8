import { createGate } from "@lyra/approval-audit";
import { createGlobalAccess } from "@lyra/workspace-fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { requireProgram } from "../../../../test/requires.ts";
import { scratch } from "../../../../test/scratch.ts";
import { pdf } from "../../test/pdf.ts";
import { documentGate, sample, textOf } from "../../test/reading.ts";
import { createGlobalDocumentTools } from "../index.ts";
import { openPdf } from "../pdf/document.ts";
import { draw } from "../pdf/draw.ts";
import { asJpeg } from "../picture/encode.ts";
import { flatten } from "../picture/pixels.ts";

const reader = (bytes: string | Uint8Array) => {
  const { call } = documentGate({ "a.bin": bytes });
  return (args = {}) => call("read_document", { path: "a.bin", ...args });
};

test("the pieces of a long document join up to the whole", async () => {
  const page = `<h1>Tides</h1>${"<p>High 🌊 at six.</p>".repeat(3000)}<p>${"🌊".repeat(20_001)}</p>`;
  const read = reader(page);
  const pieces = [(await read()).content];
  while (pieces.at(-1).next_offset) pieces.push((await read({ offset: pieces.at(-1).next_offset })).content);
  expect(pieces.map(({ text }) => text.isWellFormed())).toEqual([true, true, true, true]);
  expect(pieces.map(({ text }) => text).join("")).toBe(await textOf(page));
  expect((await read({ offset: 1e6 })).error_code).toBe("bad_arguments");
});

test("pages are taken as people type them", async () => {
  const read = reader(pdf("", ["one", "two", "three", "four"]));
  expect((await read({ pages: "１，3 – 9", sheet: "" })).content).toEqual({
    text: "## Page 1\n\none\n\n## Page 3\n\nthree\n\n## Page 4\n\nfour",
    total_pages: 4,
  });
  expect((await read({ pages: "5" })).error).toContain("has 4 page(s)");
  expect((await read({ pages: "3-1" })).error_code).toBe("bad_arguments");
});

test("a wrong sheet lists the right ones, and an argument that does not apply is owned up to", async () => {
  const read = reader(sample("budget.xlsx"));
  expect((await read({ sheet: "May" })).error).toContain("三月, April");
  expect((await read({ pages: "2" })).content.note).toContain("ignored");
});

test("a locked PDF opens with its password only", async () => {
  const read = reader(sample("locked.pdf"));
  expect((await read()).error).toContain("is locked with a password");
  expect((await read({ password: "sesame" })).error).toContain("does not open with that password");
  expect((await read({ password: "sésame" })).content.text).toContain("boathouse");
});

test.each(["lease.docx", "lease.pdf", "lease.doc", "budget.ods"])("half of %s is said to be damaged", async (name) => {
  expect((await reader(sample(name).subarray(0, sample(name).length / 2))()).error).toMatch(/^a\.bin is .*damaged/);
});

test("scans come three at a time, also without tesseract", async () => {
  vi.stubEnv("PATH", scratch());
  onTestFinished(() => void vi.unstubAllEnvs());
  const read = reader(pdf("", Array(4).fill({ draws: "0 0 99 99 re f" })));
  const first = await read();
  expect([first.media.length, first.content.text]).toEqual([3, expect.stringContaining("With tesseract installed")]);
  const rest = await read({ offset: first.content.next_offset });
  expect([rest.media.length, rest.content.text]).toEqual([1, expect.stringMatching(/^## Page 4/)]);
});

describe.skipIf(!requireProgram("tesseract", "apt-get install tesseract-ocr"))("with tesseract", () => {
  test("a scan's words come beside its picture", async () => {
    const { content, media } = await reader(sample("scan.pdf"))();
    expect([content.text, media.length]).toEqual([expect.stringMatching(/tesseract[\s\S]*boathouse/), 1]);
  });

  test.each([90, 180, 270])(
    "a receipt that lies turned by %i degrees keeps its prices beside its items",
    async (turn) => {
      const rows = [
        ["Mooring rope", "17.40"],
        ["Black paint", "8.00"],
        ["Coffee and cake", "3.20"],
      ];
      const draws = rows
        .map(([item, price], at) => `BT /F 14 Tf 50 ${700 - 24 * at} Td (${item}) Tj 250 0 Td (${price}) Tj ET`)
        .join(" ");
      const { pdfium, document } = await openPdf(pdf("", [{ draws, page: `/Rotate ${turn}` }]));
      const { picture } = await asJpeg(flatten(draw(pdfium, pdfium.FPDF_LoadPage(document, 0), 1600)));
      const { content, media } = await reader(picture)();
      expect([content.text, media[0].name]).toEqual([expect.stringContaining("| Black paint | 8.00 |"), "a.bin"]);
    },
    120_000,
  );
});

test("in shared storage, reading and searching need a yes", async () => {
  const root = scratch({ "Download/a.docx": sample("lease.docx") });
  const tools = createGlobalDocumentTools({ files: createGlobalAccess({ root }) });
  for (const [tool, args] of [
    ["global_read_document", { path: "Download/a.docx" }],
    ["global_search_documents", { query: "boathouse" }],
  ] as const) {
    expect((await createGate({ tools }).call(tool, args)).error_code).toBe("rejected");
    expect(JSON.stringify((await createGate({ tools, approve: () => true }).call(tool, args)).content)).toContain(
      "Lease of",
    );
  }
});
