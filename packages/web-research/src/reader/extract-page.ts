export interface ExtractedPage {
  title: string;
  /** The main content, as plain text. */
  text: string;
  /** The same, with headings, lists, tables, code and absolute links. */
  markdown: string;
  /** Next to nothing shows until its scripts have run. */
  needsJavaScript: boolean;
}

/**
 * The main content of an HTML page: its article or, where there is no single one, all that is readable. Hidden text is
 * left out. `url` is where the page came from. A page that is too large or too deeply nested is `too_large`.
 */
export async function extractPage(html: string, url: string): Promise<ExtractedPage> {
  const { readHtml } = await import("./read-html.ts");
  return readHtml(html, url);
}
