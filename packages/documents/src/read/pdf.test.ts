import { describe, expect, test } from "vitest";
import { pdf } from "../../test/pdf.ts";
import { documentGate, sample, textOf } from "../../test/reading.ts";

const at = (x, y, text, size = 12) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET\n`;
const row = (y, ...cells) => cells.map((text, column) => (text ? at(50 + 120 * column, y, text) : "")).join("");
const lines = (x, texts) => texts.map((text, line) => at(x, 700 - 14 * line, text));
const picture = (x, y, width, height) =>
  `q ${width} 0 0 ${height} ${x} ${y} cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q\n`;
const shown = async (draws: string, page = "") =>
  (await textOf(pdf("", [{ draws, page }]))).replace("## Page 1\n\n", "");
const drawn = (draws: string) => shown(`BT /F 12 Tf 50 700 Td ${draws} ET`);

describe.each(["chromium", "libreoffice"])("a page that %s printed", (maker) => {
  const text = () => textOf(sample(`printed-${maker}.pdf`));

  test("keeps raised and struck text, and links", async () => {
    expect(await text()).toContain(
      "At most 10⁵ in H₂O. The rent is ~~900~~ 840, due on [our site](https://example.org/pay).",
    );
  });

  test("keeps each cell in its column, with borders or without", async () => {
    expect(await text()).toContain(
      "| 2 Mar | Ann Berg, for the mooring of the boat in the winter months | 40.00 |  |\n| 3 Mar | Bo Lind |  | 5.00 |",
    );
    expect(await text()).toContain(
      "| Item | 2026 | [merged ←] |\n| --- | --- | --- |\n| [merged ↑] | Low | High |\n| Black Tar |  | 6 |",
    );
  });

  test("reads Arabic and Persian from the right", async () => {
    const right = [
      "زيادة الإنتاجية في عام 2026 بنسبة 15% (تقريبا) مع Lyra Agent اليوم.",
      "قیمت کالا ۱۲۵۰ ریال است.",
      "| المبلغ | 840.00 |",
    ];
    for (const line of right) expect(await text()).toContain(line);
  });

  test("reads prose to the end of one column before the next", async () => {
    const prose = /<div.*?>(.*)<\/div>/s.exec(`${sample("printed.html")}`)[1].replace(/<\/?p>/g, "");
    expect((await text()).replace(/\s+/g, " ")).toContain(`across${prose.replace(/\s+/g, " ")}After`);
  });
});

test("a form's fields stand beside their labels, with their values", async () => {
  expect(await textOf(sample("lease.pdf"))).toContain("[Field Tenant: Mei Lin]");
  const text = await textOf(sample("form.pdf"));
  expect(text).toContain("| Name | [Field Text1 (Your name): (empty)] |");
  expect(text).toContain("| Size | [Field size: small (ticked)] | [Field size: large (not ticked)] |");
});

test("Chinese is read from a font that the file only names", async () => {
  const font = `/Subtype/Type0/BaseFont/STSong-Light/Encoding/GBK-EUC-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]`;
  const file = pdf("", ["\xc4\xe3\xba\xc3"]).toString("latin1").replace("/Subtype/Type1/BaseFont/Helvetica", font);
  expect(await textOf(Buffer.from(file, "latin1"))).toBe("## Page 1\n\n你好");
});

test("a footnote's mark stays out of the figure before it, and columns stay apart", async () => {
  expect(await drawn("(840) Tj /F 8 Tf 5 Ts (1) Tj")).toBe("840¹");
  expect(await drawn("(Rent) Tj 200 0 Td (840) Tj")).toBe("Rent  840");
});

test.each([
  ["a boathouse or boat-", "house", "a boathouse or boathouse"],
  ["the pay-", "ment", "the payment"],
  ["must re-", "sign", "must re-sign"],
  ["a long-", "term", "a long-term"],
  ["code KLM-", "4471", "code KLM-4471"],
  ["to harbour-", "office@example.org", "to harbour-office@example.org"],
  ["Ann Berg-", "Lind", "Ann Berg-Lind"],
  ["are non-", "overlapping", "are non-overlapping"],
  ["nonzero or non-", "zero", "nonzero or nonzero"],
  ["the pre-", "and post-war", "the pre- and post-war"],
  ["a co-op or co-", "op", "a co-op or co-op"],
])("%s and %s on the next line are %s", async (first, second, whole) => {
  expect(await shown(lines(50, [first, second]).join(""))).toBe(whole);
});

test("in hyphenated text a plain word is joined, and one with a prefix is not", async () => {
  const text = ["the har-", "bour mas-", "ter must re-", "sign"];
  expect(await shown(lines(50, text).join(""))).toBe("the harbour master must re-sign");
});

test("values that were printed after their labels stand beside them", async () => {
  const values = lines(200, ["1680.00", "", "75.00"]).reverse();
  expect(await shown([...lines(50, ["Deposit", "Rent", "Discount"]), ...values].join(""))).toBe(
    "| Deposit | 1680.00 |\n| --- | --- |\n| Rent |  |\n| Discount | 75.00 |",
  );
});

test("a table that goes on over a page keeps a column that is empty there", async () => {
  const first = row(700, "Date", "Name", "Out", "In") + row(680, "2 Mar", "Ann", "40.00");
  const second = row(700, "3 Mar", "Bo", "", "55.00") + row(680, "4 Mar", "Cy", "", "5.00");
  expect(await textOf(pdf("", [{ draws: first }, { draws: second }]))).toContain("| 4 Mar | Cy |  | 5.00 |");
});

test.each([
  [0, 70],
  [50, 0],
])("headings set %i points in find figures set %i in", async (heading, figure) => {
  const head = at(50, 700, "Name") + at(200 + heading, 700, "Out") + at(320 + heading, 700, "In");
  const body = at(50, 680, "Ann") + at(200 + figure, 680, "40") + at(50, 660, "Bo") + at(320 + figure, 660, "55");
  expect(await shown(head + body)).toBe("| Name | Out | In |\n| --- | --- | --- |\n| Ann | 40 |  |\n| Bo |  | 55 |");
});

test("a table on its side is read as a table", async () => {
  const draws = `0 1 -1 0 800 0 cm ${row(700, "Item", "Out", "In")}${row(680, "Tar", "", "5")}`;
  expect(await shown(draws, "/Rotate 90")).toContain("| Tar |  | 5 |");
});

test("columns of prose that were written across are read down", async () => {
  const left = [
    "The harbour opens at six in the morning",
    "and closes when the last ferry has come",
    "in from the islands to the north.",
  ];
  const right = [
    "Fuel is sold at the north quay on all",
    "days but Sunday, and water is free for",
    "those who hold a berth in the basin.",
  ];
  const draws = lines(50, left).map((line, index) => line + lines(310, right)[index]);
  expect(await shown(draws.join(""))).toBe([...left, ...right].join("\n"));
});

test.each([
  ["white", `1 g ${at(50, 680, "5,500")}`],
  ["invisible", `3 Tr ${at(50, 680, "5,500")}`],
  ["painted over", `${at(50, 680, "5,500")} 1 g 40 675 100 18 re f`],
  ["under a shape", `${at(50, 680, "5,500")} 1 g 40 675 m 140 675 l 150 684 l 140 693 l 40 693 l 35 684 l f`],
  ["microscopic", at(50, 692, "5,500", 0.5)],
  ["black on black", `40 675 100 18 re f ${at(50, 680, "5,500")}`],
  ["clipped", `q 300 300 50 50 re W n ${at(50, 680, "5,500")} Q`],
  ["off the page", at(50, -50, "5,500")],
])("%s text is marked", async (_, draws) => {
  expect(await shown(at(50, 700, "We offer") + draws)).toMatch(/^We offer\n+\[Hidden: 5,500\]$/);
});

test("text under a picture is hidden, unless that is see-through or the scan that the text was read from", async () => {
  const text = at(50, 700, "We offer") + at(50, 600, "5,500");
  for (const turn of ["", "/Rotate 90"])
    expect(await shown(text + picture(40, 590, 100, 30), turn)).toContain("[Hidden: 5,500]");
  const stamp = "q 100 0 0 30 40 590 cm BI /W 1 /H 1 /IM true ID \xff EI Q";
  const ring = "40 590 100 30 re 42 592 96 26 re f*";
  for (const over of [stamp, ring, picture(0, 0, 600, 800), picture(40, 500, 200, 250)])
    expect(await shown(text + over)).toMatch(/^(?!.*Hidden).*5,500/s);
});

test.each([
  ["a stroke", "143 704 m 148.5 704 l S", "−40.00"],
  ["a thin box", "143 703.5 5.5 0.8 re f", "−40.00"],
  ["a dashed line", "134 704 m 139 704 l S 143 704 m 148 704 l S", "40.00"],
  ["an axis", "143 600 m 143 750 l S 143 704 m 148 704 l S", "40.00"],
  ["red ink", "0.8 0 0 rg", "[Red: 40.00]"],
])("an amount after %s", async (_, draws, text) => {
  expect(await shown(`${draws} ${at(150, 700, "40.00")}`)).toBe(text);
});

test("red words, and a red amount with its sign, get no mark", async () => {
  expect(await shown(`1 0 0 rg ${at(50, 700, "Due in 3 days")}${at(50, 686, "-40.00")}`)).toBe("Due in 3 days\n-40.00");
});

test("white text on a dark band is not hidden, and a grid line strikes nothing", async () => {
  expect(await shown(`40 690 200 30 re f 1 g ${at(50, 700, "Total")}`)).toBe("Total");
  expect(await shown(`${at(50, 700, "Total")} 10 704 m 500 704 l S`)).toBe("Total");
});

test.each([
  ["", "Yes"],
  ["50 699 m 60 709 l S 50 709 m 60 699 l S", "✗ +Yes"],
  ["51 704 m 54 700 l S 54 700 m 60 709 l S", "✓ +Yes"],
  ["50 699 10 10 re B", "■ +Yes"],
])("a box with %j drawn in it reads %s", async (mark, text) => {
  expect(await shown(`50 699 10 10 re S ${mark} ${at(66, 700, "Yes")}`)).toMatch(new RegExp(`^${text}$`));
});

test("a stacked fraction keeps its parts in order, and a sum under its line is none", async () => {
  const half = `${at(90, 706, "1", 8)} 89.5 703.5 m 95 703.5 l S ${at(90, 696, "2", 8)}`;
  expect(await shown(at(50, 700, "Take 1") + half + at(99, 700, "tablets"))).toBe("Take 1 1/2 tablets");
  expect(await shown(`${at(90, 700, "40")} 89.5 697 m 104 697 l S ${at(90, 686, "95")}`)).toBe("40\n95");
});

test("a price with a sloped stroke through it is struck", async () => {
  expect(await shown(`${at(50, 700, "900 840")} 49 698 m 71 710 l S`)).toBe("~~900~~ 840");
});

test("a chart of bars leaves a mark, and a table's shading does not", async () => {
  const title = `${at(50, 750, "Sales")} 0.5 g `;
  expect(await shown(`${title} 60 600 30 40 re f 110 600 30 90 re f`)).toMatch(/^Sales\n\[Picture 1\.1.*drawing/);
  expect(await shown(`${title} 60 600 90 20 re f 150 600 40 20 re f 60 560 90 40 re f`)).toBe("Sales");
});

test("an editor's stroke, and words typed on the page, are where they stand", async () => {
  const notes =
    "/Annots[<</Subtype/StrikeOut/Rect[98 696 122 712]>><</Subtype/FreeText/Rect[200 696 260 712]/Contents(840)>>]";
  expect(await shown(at(50, 700, "Rent is") + at(100, 700, "900"), notes)).toMatch(
    /^Rent is +~~900~~ +\[Added: 840\]$/,
  );
});

test("a picture among the text leaves a mark, and can be asked for", async () => {
  const draws = at(50, 700, "Fees:") + picture(50, 500, 200, 100) + at(50, 400, "End");
  const { call } = documentGate({ "a.pdf": pdf("", ["One", { draws }]) });
  expect((await call("read_document", { path: "a.pdf" })).content.text).toContain("Fees:\n[Picture 2.1]\nEnd");
  const { content, media } = await call("read_document", { path: "a.pdf", picture: "2.1" });
  expect([content.width / content.height, media[0].name]).toEqual([2, "Picture 2.1 of a.pdf"]);
});

test("a scan is one under a long footer, in strips, or inside a form object", async () => {
  const footer = at(20, 12, "Signed electronically. Check this copy at the harbour office. ".repeat(4), 4);
  const strips = [0, 200, 400, 600].map((y) => picture(0, y, 600, 200)).join("");
  expect(await shown(strips + footer)).toMatch(/^Signed.*\[This page is a picture\.\]$/s);
  const inner = picture(0, 0, 300, 400);
  const form = `<</Subtype/Form/BBox[0 0 300 400]/Length ${inner.length}>>\nstream\n${inner}\nendstream`;
  const page = {
    draws: `q 2 0 0 2 0 0 cm /X Do Q ${at(50, 400, "Paid")}`,
    page: "/Resources<</XObject<</X 7 0 R>>/Font<</F 3 0 R>>>>",
  };
  expect(await textOf(pdf("", [page], 0, { more: [form] }))).toMatch(/Paid\n\n\[This page is a picture/);
});

test("a font that does not say which letters it draws gives no gibberish", async () => {
  const font = `/Subtype/Type0/BaseFont/AAAAAA+Plain/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/AAAAAA+Plain/CIDToGIDMap/Identity/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]`;
  const codes = "The berth fee is 480".replace(/./g, (letter) =>
    (letter.charCodeAt(0) - 29).toString(16).padStart(4, "0"),
  );
  const file = pdf("", [{ draws: `BT /F 12 Tf 50 700 Td <${codes}> Tj ET` }]).toString("latin1");
  const text = await textOf(Buffer.from(file.replace("/Subtype/Type1/BaseFont/Helvetica", font), "latin1"));
  expect(text).toMatch(/^## Page 1\n\n\[This page's font .* only as a picture\.\]$/);
});

test("attached files are named first, and read after the last page", async () => {
  const inner = pdf("", ["Two months"]).toString("latin1");
  const catalog = "/Names<</EmbeddedFiles<</Names[(a)<</Type/Filespec/F(lease.pdf)/EF<</F 7 0 R>>>>]>>>>";
  const file = pdf("", ["Cover"], 0, { catalog, more: [`<</Length ${inner.length}>>\nstream\n${inner}\nendstream`] });
  expect(await textOf(file)).toMatch(
    /^\[Attached files.*lease\.pdf\].*Cover\n\n## Attachment: lease\.pdf.*Two months$/s,
  );
});
