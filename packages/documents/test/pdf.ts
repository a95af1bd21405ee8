import { deflateSync } from "node:zlib";

/** A small real PDF with one line of text on each page. Readers rebuild the table of offsets that it lacks. `more` objects follow the pages. */
export function pdf(
  title: string,
  pages: (string | { draws: string; page?: string })[],
  packings = 0,
  { catalog = "", more = [] as string[] } = {},
): Buffer {
  const kids = pages.map((_, index) => `${5 + 2 * index} 0 R`).join(" ");
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Kids[${kids}]/Count ${pages.length}/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    `<</Title(${title})>>`,
    ...pages.flatMap((text, index) => {
      let stream = typeof text === "string" ? `BT /F 12 Tf 50 700 Td (${text}) Tj ET` : text.draws;
      for (let round = 0; round < packings; round++) {
        stream = deflateSync(Buffer.from(stream, "latin1"), { level: 1 }).toString("latin1");
      }
      return [
        `<</Type/Page/Parent 2 0 R/Contents ${6 + 2 * index} 0 R${(typeof text === "object" && text.page) || ""}>>`,
        `<</Length ${stream.length}/Filter[${"/FlateDecode".repeat(packings)}]>>\nstream\n${stream}\nendstream`,
      ];
    }),
    ...more,
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R/Info 4 0 R>>\n%%EOF\n`, "latin1");
}
