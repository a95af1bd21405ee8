// The published types lack the options.
declare module "word-extractor" {
  type Story = "Body" | "Textboxes" | "Footnotes" | "Endnotes" | "Annotations" | "Headers" | "Footers";
  type Document = Record<`get${Story}`, (options: { filterUnicode: boolean; includeFooters: boolean }) => string>;
  export default class WordExtractor {
    extract(bytes: Buffer): Promise<Document>;
  }
}
