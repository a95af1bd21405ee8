import { expect, test } from "vitest";
import { pdf } from "../../test/pdf.ts";
import { sample, textOf } from "../../test/reading.ts";

const drawn = async (draws: string) =>
  (await textOf(pdf("", [{ draws: `BT /F 12 Tf 50 700 Td ${draws} ET` }]))).split("\n\n")[1];

test("a form's fields come with their values", async () => {
  expect(await textOf(sample("lease.pdf"))).toMatch(/Form fields:\n- Tenant: Mei Lin$/);
});

test("Chinese is read from a font that the file only names", async () => {
  const font = `/Subtype/Type0/BaseFont/STSong-Light/Encoding/GBK-EUC-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]`;
  const file = pdf("", ["\xc4\xe3\xba\xc3"]).toString("latin1").replace("/Subtype/Type1/BaseFont/Helvetica", font);
  expect(await textOf(Buffer.from(file, "latin1"))).toBe("## Page 1\n\n你好");
});

test("a footnote's mark stays out of the figure before it, and columns stay apart", async () => {
  expect(await drawn("(840) Tj /F 8 Tf 5 Ts (1) Tj")).toBe("840 1");
  expect(await drawn("(Rent) Tj 200 0 Td (840) Tj")).toBe("Rent  840");
});

test("a word that a line's end broke is whole", async () => {
  expect(await drawn("(the boat-) Tj 0 -14 Td (house) Tj")).toBe("the boathouse");
});
