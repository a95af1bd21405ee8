import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createGate } from "@lyra/approval-audit";
import { pictureFacts } from "@lyra/platform/picture-facts";
import { createGlobalAccess, createWorkspaceAccess } from "@lyra/workspace-fs";
import { describe, expect, test } from "vitest";
import { requireProgram } from "../../../../test/requires.ts";
import { scratch } from "../../../../test/scratch.ts";
import { pdf } from "../../test/pdf.ts";
import { sample, textOf } from "../../test/reading.ts";
import { createDocumentTools, createGlobalDocumentTools } from "../index.ts";
import { openPdf } from "../pdf/document.ts";
import { draw } from "../pdf/draw.ts";
import { fill } from "../pdf/fill.ts";
import { merge } from "../pdf/merge.ts";
import { picturePage } from "../pdf/picture-page.ts";
import { convert } from "../picture/convert.ts";
import { decode } from "../picture/decode.ts";
import { flatten, shrink } from "../picture/pixels.ts";

const picture = (name) => fs.readFileSync(new URL(`../../test/pictures/${name}`, import.meta.url));
const hasPoppler = requireProgram("pdftotext", "apt-get install poppler-utils");
const RED_WHITE_WHITE_BLUE = "100111111001";
const quarters = (pixels) =>
  [...shrink(pixels, { width: 2, height: 2 }).rgb].map((value) => Number(value > 128)).join("");

function tools(files) {
  const workspace = scratch(files);
  const cards = [];
  const approve = (request) => cards.push(JSON.stringify(request)) > 0;
  const gate = createGate({ tools: createDocumentTools({ files: createWorkspaceAccess({ workspace }) }), approve });
  return {
    call: (tool, args): Promise<any> => gate.call(tool, args),
    cards,
    workspace,
    bytes: (name) => fs.readFileSync(`${workspace}/${name}`),
  };
}

describe("make_pdf", () => {
  test("takes pages in the order given, turns them, and adds a photo without its location", async () => {
    const { call, cards, bytes } = tools({ "a.pdf": pdf("", ["One", "Two", "Three"]), "b.jpg": picture("dated.jpg") });
    const sources = [{ path: "a.pdf", pages: "3, 1", rotate: -90 }, { path: "b.jpg" }, { path: "a.pdf", pages: "2" }];
    expect((await call("make_pdf", { to: "all.pdf", sources })).content).toMatch(/^Created all\.pdf \(4 pages/);
    expect(cards[0]).toContain("a.pdf: pages 3, 1, turned 270° clockwise");
    expect(await textOf(bytes("all.pdf"))).toMatch(/Three.*One.*is a picture.*Two$/s);
    expect(
      bytes("all.pdf")
        .toString("latin1")
        .match(/\/Rotate 270|SecretMaker|Exif/g),
    ).toEqual(["/Rotate 270", "/Rotate 270"]);
  });

  test("names the source that it cannot take, and writes nothing", async () => {
    const files = {
      "a.pdf": pdf("", ["One"]),
      "locked.pdf": sample("locked.pdf"),
      "cut.pdf": "%PDF-1.4\n1 0 obj",
      "a.txt": "words",
    };
    const { call, workspace } = tools(files);
    const error = async (source) =>
      (await call("make_pdf", { to: "all.pdf", sources: [{ path: "a.pdf" }, source] })).error;
    expect(await error({ path: "a.pdf", pages: "1-2" })).toMatch(/a\.pdf has 1 page/);
    expect(await error({ path: "a.pdf", rotate: 45 })).toMatch(/90, 180 or 270/);
    expect(await error({ path: "a.txt" })).toMatch(/a\.txt is no PDF/);
    expect(await error({ path: "locked.pdf" })).toMatch(/locked\.pdf is locked with a password/);
    expect(await error({ path: "cut.pdf" })).toMatch(/cut\.pdf is damaged/);
    expect(fs.readdirSync(workspace)).toHaveLength(4);
  });

  test.each([2, 3, 4, 5, 6, 7, 8].map((turn) => `turned-${turn}.jpg`).concat("inks.jpg", "turned.png"))(
    "sets %s upright",
    async (name) => {
      const { pdfium, document } = await openPdf(await picturePage({ bytes: picture(name) }));
      const page = flatten(draw(pdfium, pdfium.FPDF_LoadPage(document, 0), 96));
      expect([page.height, quarters(page)]).toEqual([64, RED_WHITE_WHITE_BLUE]);
    },
  );

  test("keeps what a filled form shows, and says that it is one no more", async () => {
    const { bytes } = await fill(sample("form.pdf"), { Text1: "林梅", power: true });
    const merged = await merge([{ name: "form.pdf", pdf: bytes, turns: 0 }]);
    expect(merged.sources).toEqual([{ pages: 1, lost: ["form"] }]);
    expect(await textOf(merged.bytes)).toMatch(/Name.*林梅.*Power[ |]+●/s);
  });
});

describe("convert_image", () => {
  test.each(["small.jpg", "small.png"])("makes %s upright, with the date and no other metadata", async (to) => {
    const { call, bytes } = tools({ "a.webp": picture("dated.webp") });
    expect((await call("convert_image", { path: "a.webp", to, max_side: 48 })).content).toMatch(/48x32/);
    const facts = pictureFacts(bytes(to));
    expect(facts).toMatchObject({ width: 48, height: 32, orientation: 1, taken: "2019-07-14T09:30:00+02:00" });
    expect(quarters(await decode(bytes(to), facts))).toBe(RED_WHITE_WHITE_BLUE);
    // The second is the tag of Exif's directory for the location.
    expect(bytes(to).toString("latin1", 0, 200)).not.toMatch(/SecretMaker|\x88\x25|\x25\x88/);
  });

  test("reaches the size asked for exactly, and never enlarges", async () => {
    const size = async (name, maxSide) =>
      pictureFacts((await convert({ bytes: picture(name), format: "jpeg", maxSide })).bytes).width;
    expect([await size("camera.jpg", 1600), await size("small.jpg", 1600)]).toEqual([1600, 96]);
  });

  test("keeps a PNG's transparency", async () => {
    const { bytes } = await convert({ bytes: picture("deep.png"), format: "png", maxSide: 48 });
    const { alpha } = await decode(Buffer.from(bytes), pictureFacts(bytes), { keepsAlpha: true });
    expect([alpha[0], alpha[47]]).toEqual([255, 0]);
  });

  test("refuses a picture that is cut short, or too large to write", async () => {
    await expect(
      convert({ bytes: picture("camera.jpg").subarray(0, 20_000), format: "jpeg", maxSide: 99 }),
    ).rejects.toThrow(/cut short/);
    const huge = Buffer.from(picture("small.png")).fill(Buffer.from([0, 0, 0x1b, 0x58]), 16, 24);
    await expect(convert({ bytes: huge, format: "jpeg" })).rejects.toThrow(/7000x7000.*max_side of \d+/);
  });
});

describe("a form", () => {
  const filled = (fields, bytes = sample("form.pdf")) => fill(bytes, fields);

  test("takes text, ticks and choices, and gives each as before and after", async () => {
    const { bytes, changes } = await filled({ "Your name": "Åsa", power: true, size: "large", quay: "south" });
    expect(changes.map(({ before, after }) => [before, after])).toEqual([
      ["", "Åsa"],
      ["☐", "☒"],
      ["small", "large"],
      ["North", "South"],
    ]);
    expect(await textOf(bytes)).toMatch(
      /name\): Åsa.*power: \(ticked.*small \(not ticked.*large \(ticked.*quay: South/s,
    );
  });

  test.skipIf(!hasPoppler).each([
    ["form.pdf", "Text1", "Łódź € 林梅"],
    ["form.pdf", "Text1", "A name that is far too long for its box in the form's own type"],
    ["lease.pdf", "Tenant", "Zoë 林梅"],
  ])("%s shows its %s as %s in another reader", async (name, field, value) => {
    const { bytes } = await filled({ [field]: value }, sample(name));
    expect(`${execFileSync("pdftotext", ["-", "-"], { input: bytes })}`.replace(/\s/g, "")).toContain(
      value.replace(/\s/g, ""),
    );
  });

  test.each([
    [{ nmae: "x" }, /no field "nmae".*"power"/],
    [{ Text1: "سلام" }, /cannot show "س" in the field "Text1"/],
    [{ Text1: "W".repeat(99) }, /no room.*"Text1"/],
    [{ Text1: "two\nlines" }, /one line/],
    [{ code: "123456" }, /at most 5/],
    [{ fixed: "y" }, /does not let/],
    [{ size: true }, /"small", "large"/],
    [{ power: "no" }, /true or false/],
    [{ quay: "East" }, /"North", "South"/],
  ])("refuses %j", (fields, message) => expect(filled(fields)).rejects.toThrow(message));

  test("is left alone once it is signed, and filled until then", async () => {
    const form = (value) =>
      pdf("", [{ draws: "", page: "/Annots[7 0 R 8 0 R]" }], 0, {
        catalog: "/AcroForm<</Fields[7 0 R 8 0 R]>>",
        more: [
          "<</Subtype/Widget/FT/Tx/T(name)/Rect[50 700 250 720]>>",
          `<</Subtype/Widget/FT/Sig/T(sign)/Rect[50 600 250 620]${value}>>`,
        ],
      });
    await expect(filled({ name: "Mei" }, form("/V<</ByteRange[0 1 2 3]/Contents<3082>>>"))).rejects.toThrow(
      /is signed/,
    );
    expect(await textOf((await filled({ name: "Mei" }, form(""))).bytes)).toContain("[Field name: Mei]");
  });
});

test("edit_document shows a form's values before and after", async () => {
  const { call, cards, bytes } = tools({ "a.pdf": sample("form.pdf") });
  expect((await call("edit_document", { path: "a.pdf", fields: { quay: "South", power: true } })).ok).toBe(true);
  expect(cards[0]).toMatch(/quay: North → South.*power: ☐ → ☒/);
  expect(await textOf(bytes("a.pdf"))).toContain("[Field quay: South]");
});

test.each([
  ["make_pdf", { to: "Download/b.pdf", sources: [{ path: "Download/a.pdf", pages: "9" }] }, "has 2 page"],
  ["convert_image", { path: "Download/a.pdf", to: "Download/b.jpg" }, "is not a JPEG"],
  ["extract_archive", { path: "Download/a.pdf", to: "Download/b" }, "a.pdf"],
])("in shared storage, %s tells what is wrong with a file only after a yes", async (tool, args, problem) => {
  const root = scratch({ "Download/a.pdf": pdf("", ["One", "Two"]) });
  const tools = createGlobalDocumentTools({ files: createGlobalAccess({ root }) });
  expect((await createGate({ tools }).call(`global_${tool}`, args)).error_code).toBe("rejected");
  expect((await createGate({ tools, approve: () => true }).call(`global_${tool}`, args)).error).toContain(problem);
});
