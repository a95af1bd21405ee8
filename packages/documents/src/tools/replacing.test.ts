import fs from "node:fs";
import { expect, test } from "vitest";
import { pdf } from "../../test/pdf.ts";
import { documentGate } from "../../test/reading.ts";

const YES = { approveUpTo: "changes" };
const picture = fs.readFileSync(new URL("../../test/pictures/dated.jpg", import.meta.url));
const fill = (to: string, name: string) => ({ path: "lease.docx", to, replace: [{ old: "TENANT", new: name }] });

function setUp(files = {}) {
  const gate = documentGate(files);
  async function cardOf(tool: string, args: object) {
    let card: any;
    await gate.call(tool, args, { approve: (request) => ({ approved: !(card = request) }) });
    return card;
  }
  return { ...gate, cardOf };
}

/** Two filled-in leases, to one of which the owner has added a clause. */
async function leases() {
  const s = setUp();
  await s.call("write_document", { path: "lease.docx", markdown: "Let to TENANT.\n\nNo pets." }, YES);
  for (const name of ["Ann", "Bo"]) await s.call("edit_document", fill(`${name}.docx`, name), YES);
  await s.call("edit_document", { path: "Bo.docx", replace: [{ old: "No pets", new: "One cat" }] }, YES);
  return s;
}

test("a call that replaces a document compares the old file with the new", async () => {
  const { cardOf } = await leases();
  const { preview, grants } = await cardOf("edit_document", fill("Bo.docx", "Bo"));
  expect(preview.text).toMatch(/^Bo.docx loses 1 line\(s\) of its text: "One cat."\nAll that Bo.docx holds now/);
  expect(preview.text).toMatch(/Changes from lease.docx:\n.*-One cat.\n\+No pets./s);
  expect(grants).toEqual([]);
  expect((await cardOf("edit_document", fill("Ann.docx", "Ann"))).preview.text).not.toContain("loses");
  expect((await cardOf("write_document", { path: "Bo.docx", markdown: "Let to Bo." })).preview.text).toContain(
    "-One cat.",
  );
});

test("a draft compares what is on the disk with what its last edit leaves", async () => {
  const { call, access } = await leases();
  const draft = await access.openDraft();
  const rent = { path: "Bo.docx", replace: [{ old: "No pets", new: "No dogs" }] };
  for (const args of [fill("Ann.docx", "Ann"), fill("Bo.docx", "Bo"), rent])
    expect((await call("edit_document", args, { draft })).error).toBe("");
  const plan = await draft.plan({ signal: new AbortController().signal } as any);
  draft.close();
  expect(plan?.preview?.text.match(/.* loses .*/g)).toEqual(['Bo.docx loses 1 line(s) of its text: "One cat."']);
  expect(plan?.parts?.files.map(({ diff }) => diff)).toEqual(["", expect.stringContaining("-One cat.\n+No dogs.")]);
  expect(plan?.effects.every(({ scope }) => scope)).toBe(false);
});

test("no rule covers the loss of a PDF's pages, or of another picture", async () => {
  const files = { "a.pdf": pdf("", ["One"]), "b.pdf": pdf("", ["Signed", "Two"]), "bad.pdf": "%PDF-1.7 cut" };
  const { cardOf } = setUp({ ...files, "a.jpg": picture, "b.jpg": picture });
  const make = (to: string, ...sources: object[]) => cardOf("make_pdf", { to, sources });
  const lost = { grants: [], preview: { text: expect.stringMatching(/b.pdf loses .*Signed/) } };
  expect(await make("b.pdf", { path: "a.pdf" })).toMatchObject(lost);
  expect(await make("b.pdf", { path: "b.pdf", pages: "2" })).toMatchObject(lost);
  expect((await make("b.pdf", { path: "b.pdf" }, { path: "a.pdf" })).grants).not.toEqual([]);
  expect((await make("bad.pdf", { path: "a.pdf" })).preview.text).toContain(
    "could not be compared with the new: bad.pdf",
  );
  expect(await cardOf("convert_image", { path: "a.jpg", to: "b.jpg" })).toMatchObject({
    grants: [],
    preview: { text: expect.stringContaining("All that b.jpg holds now is replaced") },
  });
});

test("a line that only moves is not called lost, but one of two alike is", async () => {
  const { call, cardOf } = setUp();
  await call("write_document", { path: "a.docx", markdown: "One\n\nTwo\n\nTwo\n\nThree" }, YES);
  const loss = async (markdown: string) =>
    (await cardOf("write_document", { path: "a.docx", markdown })).preview.text.match(/loses .*/)?.[0];
  expect(await loss("Three\n\nTwo\n\nTwo\n\nOne")).toBeUndefined();
  expect(await loss("Three\n\nTwo\n\nOne")).toBe('loses 1 line(s) of its text: "Two"');
});
