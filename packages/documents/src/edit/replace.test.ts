import { expect, test } from "vitest";
import { relations, sample, textOf, zipOf } from "../../test/reading.ts";
import { openPackage } from "../read/package.ts";
import { patchText } from "./replace.ts";
import { parseSpans } from "./xml-spans.ts";

const r = (text: string, properties = "") =>
  `<w:r>${properties && `<w:rPr>${properties}</w:rPr>`}<w:t xml:space="preserve">${text}</w:t></w:r>`;
const p = (...content: string[]) => `<w:p>${content.join("")}</w:p>`;
const style = (name: string) => `<w:pPr><w:pStyle w:val="${name}"/></w:pPr>`;
const mark = (type: string) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const field = (code: string, result: string) =>
  `${mark("begin")}<w:r><w:instrText>${code}</w:instrText></w:r>${mark("separate")}${r(result)}${mark("end")}`;
const control = (properties: string, content: string) =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
const BOLD = "<w:b/>";
const NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>';

const docx = (body: string, { settings = "", headers = [] as string[] } = {}) =>
  zipOf({
    "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    "word/settings.xml": `<w:settings>${settings}</w:settings>`,
    ...Object.fromEntries(headers.map((each, at) => [`word/h${at}.xml`, `<w:hdr>${each}</w:hdr>`])),
    "word/_rels/document.xml.rels": relations(
      ["s", "settings", "settings.xml"],
      ...headers.map((_, at): [string, string, string] => [`h${at}`, "header", `h${at}.xml`]),
    ),
  });

async function edit(
  file: Promise<Buffer> | Buffer,
  old: string,
  next: string,
  count?: number,
  part = "word/document.xml",
) {
  const patched = await patchText(await file, [{ old, new: next, expected_replacements: count }]);
  const xml = `${await (await openPackage(Buffer.from(patched.bytes))).bytes(part)}`;
  parseSpans(xml);
  return { ...patched, xml: xml.replace(/<\/?w:(document|body)>/g, ""), text: await textOf(patched.bytes) };
}

const SPLIT = '<w:proofErr w:type="spellStart"/><w:bookmarkStart w:id="1" w:name="a"/><x:new x:y="a>b"/>';

test.each([
  [
    "split text",
    p(r("in "), r("thi", BOLD), SPLIT, r("rty days.")),
    "thirty days",
    "a & b",
    p(r("in "), r("a &amp; b", BOLD), SPLIT, r(".")),
  ],
  [
    "shared words",
    p(r("The "), r("Tenant", BOLD), r(" pays 900")),
    "The Tenant pays 900",
    "The Tenant pays 950",
    p(r("The "), r("Tenant", BOLD), r(" pays 950")),
  ],
  ["Chinese", p(r("租期"), r("三", BOLD), r("年")), "租期三年", "租期五年", p(r("租期"), r("五", BOLD), r("年"))],
  [
    "lookalikes",
    p(r("Ann’s\u00a0“do\u00adg” barks")),
    `Ann's "dog" barks`,
    `Ann's "dog" bites`,
    p(r("Ann’s\u00a0“do\u00adg” bites")),
  ],
  ["a no-break space that is asked for", p(r("5 kg")), "5 kg", "5\u00a0kg", p(r("5\u00a0kg"))],
  [
    "breaks and tabs",
    p(r("a")),
    "a",
    "b\r\n\tc",
    p('<w:r><w:t xml:space="preserve">b</w:t><w:br/><w:tab/><w:t xml:space="preserve">c</w:t></w:r>'),
  ],
  [
    "a raised digit",
    p(r("9 m"), r("2", '<w:vertAlign w:val="superscript"/>')),
    "9 m²",
    "8 m²",
    p(r("8 m"), r("2", '<w:vertAlign w:val="superscript"/>')),
  ],
  [
    "a new paragraph",
    p(style("L"), r("One."), NOTE),
    "One.",
    "One.\n\nTwo.",
    p(style("L"), r("One."), NOTE) + p(style("L"), r("Two.")),
  ],
  [
    "a paragraph that goes",
    `${p(style("L"), r("One."))}<w:p/>${p(style("H"), r("Two"))}`,
    "One.\n\n",
    "",
    p(style("H"), r("Two")),
  ],
  [
    "the last paragraph",
    p(style("H"), r("One")) + p(style("L"), r("Two")),
    "One\n\nTwo",
    "One",
    p(style("H"), r("One")),
  ],
  ["two paragraphs", p(style("H"), r("a")) + p(r("b")), "a\n\nb", "c\n\nd", p(style("H"), r("c")) + p(r("d"))],
  ["a merge field", p(`<w:fldSimple w:instr=" MERGEFIELD N ">${r("«N»")}</w:fldSimple>`), "«N»", "Mei", p(r("Mei"))],
  [
    "a link's field",
    p(r("see "), field("HYPERLINK here", "here")),
    "see here",
    "see there",
    p(r("see "), field("HYPERLINK here", "there")),
  ],
  [
    "a bound prompt",
    p(control('<w:showingPlcHdr/><w:dataBinding w:xpath="/a"/>', r("Name", `<w:rStyle w:val="P"/>${BOLD}`))),
    "Name",
    "Mei",
    p(control("", r("Mei", BOLD))),
  ],
  [
    "a check box",
    p(control('<x:checkbox><x:checked x:val="0"/></x:checkbox>', r("☐")), r(" Yes")),
    "☐ Yes",
    "☒ Yes",
    p(control('<x:checkbox><x:checked x:val="1"/></x:checkbox>', r("☒")), r(" Yes")),
  ],
])("%s", async (_, body, old, next, expected) => {
  expect((await edit(docx(body), old, next)).xml).toBe(expected);
});

test("a run with several things in it keeps the others", async () => {
  const body = p("<w:r><w:rPr><w:b/></w:rPr><w:t>a b</w:t><w:tab/><w:t>c</w:t><w:br/><w:t>d</w:t></w:r>");
  const { text, xml } = await edit(docx(body), "b\tc", "x");
  expect(text).toBe("a x\nd");
  expect(xml).not.toContain("</w:rPr></w:r>");
});

test("a text box counts once, and its copy for old programs changes too", async () => {
  const box = `<w:txbxContent>${p(r("Draft"))}</w:txbxContent>`;
  const forms = `<mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent>`;
  const body = p(`<w:r><w:t>A Draft</w:t>${forms}</w:r>`);
  const { xml, changes } = await edit(docx(body), "Draft", "Final", 2);
  expect([xml.match(/Final/g)?.length, changes.length]).toEqual([3, 2]);
});

test("headers that read the same count as one or as each", async () => {
  const file = await docx(p(r("x")), { headers: [p(r("ACME")), p(r("ACME"))] });
  for (const count of [1, 2]) expect((await edit(file, "ACME", "Lyra", count)).text).toBe("x\n\nHeader: Lyra");
});

test("replacements do not see each other's text, and may not overlap", async () => {
  const file = await docx(p(r("Ann pays Bob")));
  const swapped = await patchText(file, [
    { old: "Ann", new: "Bob" },
    { old: "Bob", new: "Ann" },
  ]);
  expect(await textOf(swapped.bytes)).toBe("Bob pays Ann");
  await expect(
    patchText(file, [
      { old: "Ann pays", new: "x" },
      { old: "pays Bob", new: "y" },
    ]),
  ).rejects.toThrow("both change");
});

test("paragraphs that go one by one leave the next its style", async () => {
  const file = await docx(p(style("L"), r("a")) + p(style("L"), r("b")) + p(style("H"), r("c")));
  const { bytes } = await patchText(
    file,
    ["b\n", "a\n"].map((old) => ({ old, new: "" })),
  );
  expect((await edit(Buffer.from(bytes), "c", "d")).xml).toBe(p(style("H"), r("d")));
});

test("a document that tracks changes gets tracked ones, which can be changed again", async () => {
  const first = await edit(docx(p(r("in 30 days")), { settings: "<w:trackRevisions/>" }), "30 days", "60 days");
  expect(first.text).toBe("in [Deleted by Lyra: 30][Inserted by Lyra: 60] days");
  expect((await edit(Buffer.from(first.bytes), "in 60", "in 90")).text).toBe(first.text.replace("60", "90"));
});

test("a tracked insertion follows all that it replaces", async () => {
  const file = docx(p(r("thi", BOLD), r("rty days")), { settings: "<w:trackRevisions/>" });
  const { text, xml } = await edit(file, "thirty", "ten");
  expect(text).toBe("[Deleted by Lyra: thirty][Inserted by Lyra: ten] days");
  expect(xml).toContain(r("ten", BOLD));
});

test("a change is given with the words around it, and their marks", async () => {
  const body = p(r(`${"word ".repeat(20)}rent `), r("900", "<w:strike/>"), r("840 a month"));
  expect((await edit(docx(body), "840", "850")).changes).toEqual([
    {
      place: { part: "paragraph", number: 1 },
      before: `…${"word ".repeat(6)}rent ~~900~~840 a month`,
      after: `…${"word ".repeat(6)}rent ~~900~~850 a month`,
    },
  ]);
});

const revised = p(
  r("in "),
  '<w:del w:author="Ann"><w:r><w:delText>90</w:delText></w:r></w:del>',
  `<w:ins w:author="Ann">${r("7")}</w:ins>`,
  r(" days"),
);

test("another's tracked change stays when the words beside it change", async () => {
  expect((await edit(docx(revised), "7 days", "7 weeks")).text).toBe(
    "in [Deleted by Ann: 90][Inserted by Ann: 7] weeks",
  );
});

test.each([
  [() => docx(revised), "7", /tracked change by Ann/],
  [() => docx(revised), "90", /does not have "90"/],
  [() => docx(p(r("a b a"))), "a", /2 time\(s\), not 1[\s\S]*paragraph 1: a b a/],
  [() => docx(p(r("The rent is due"))), "1. the rent", /nearest paragraph is:\nThe rent is due/],
  [() => docx(p(field("PAGE", "4"))), "4", /automatically/],
  [() => docx(p(r("a"), r("b", "<w:vanish/>"))), "ab", /hidden/],
  [() => docx(p(control('<w:lock w:val="sdtContentLocked"/>', r("a")))), "a", /locked content control/],
  [() => docx(p(r("a")), { settings: '<w:documentProtection w:edit="forms" w:enforcement="1"/>' }), "a", /protected/],
  [() => docx(p(r("a")), { settings: '<w:writeProtection w:hashValue="x"/>' }), "a", /password/],
  [() => docx(`<w:p>${r("a")}`), "a", /not well formed/],
  [
    () => zipOf({ "word/document.xml": `<w:document>${p(r("a"))}</w:document>`, "_xmlsignatures/sig1.xml": "" }),
    "a",
    /signed/,
  ],
  [() => sample("budget.xlsx"), "a", /no Word or PowerPoint/],
])("refusal %#", async (file, old, problem) => {
  const told = await edit(file(), old, "z").catch(({ message, detail }) => `${message} ${detail?.instruction ?? ""}`);
  expect(told).toMatch(problem);
});

test("a slide's line break is an element between runs", async () => {
  const run = (text: string) => `<a:r><a:rPr b="1"/><a:t>${text}</a:t></a:r>`;
  const slide = (content: string) =>
    `<p:sld><p:cSld><p:sp><p:txBody><a:p>${content}</a:p></p:txBody></p:sp></p:cSld></p:sld>`;
  const file = zipOf({
    "ppt/presentation.xml": '<p:presentation><p:sldIdLst><p:sldId id="256" r:id="a"/></p:sldIdLst></p:presentation>',
    "ppt/_rels/presentation.xml.rels": relations(["a", "slide", "s.xml"]),
    "ppt/s.xml": slide(run("Q") + run("3 plan")),
  });
  const { xml, changes } = await edit(file, "Q3", "Q4\n\tnew", 1, "ppt/s.xml");
  expect(xml).toBe(slide(`${run("Q4")}<a:br><a:rPr b="1"/></a:br>${run("\tnew")}${run(" plan")}`));
  expect(changes).toEqual([{ place: { part: "slide", number: 1 }, before: "Q3 plan", after: "Q4\n\tnew plan" }]);
});

const PICTURE = p("<w:r><w:drawing/></w:r>");

test.each([
  ["the last paragraph", p(r("One")) + p(style("List"), r("Two")), "Two\n", "", p(r("One"))],
  ["the only paragraph", p(r("One")), "One\n", "", p()],
  ["the paragraph above a picture", p(r("One")) + PICTURE + p(r("Two")), "One\n", "", PICTURE + p(r("Two"))],
  [
    "a paragraph before a bookmark's end",
    `${p(r("One"))}<w:bookmarkEnd/>${p(r("Two"))}`,
    "One\n",
    "",
    p("<w:bookmarkEnd/>", r("Two")),
  ],
  ["a decomposed accent and doubled spaces", p(r("Cafe\u0301  open")), "Café open", "Shut", p(r("Shut"))],
  [
    "a line break given as a space",
    p(r("Plan"), "<w:r><w:br/></w:r>", r("A")),
    "Plan A",
    "Plan B",
    p(r("Plan"), "<w:r><w:br/></w:r>", r("B")),
  ],
])("%s can be replaced", async (_, body, old, next, xml) => {
  expect((await edit(docx(body), old, next)).xml).toBe(xml);
});

test("a space does not join paragraphs, and a new paragraph starts no new page", async () => {
  const file = docx(p("<w:pPr><w:pageBreakBefore/></w:pPr>", r("One")) + p(r("Two")));
  await expect(edit(file, "One Two", "x")).rejects.toMatchObject({ code: "no_match" });
  expect((await edit(file, "One", "One\n\nMore")).xml.match(/pageBreakBefore/g)).toHaveLength(1);
});
