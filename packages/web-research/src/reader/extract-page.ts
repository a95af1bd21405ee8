import { LyraError, say } from "@lyra/tool-schemas";

const LONGEST_WORK_MS = 30_000;

export interface ExtractedPage {
  title: string;
  /** The main content, as plain text. */
  text: string;
  /** The same, with headings, lists, tables, code and absolute links. */
  markdown: string;
  /** Next to nothing shows until its scripts have run. */
  needsJavaScript: boolean;
  /** It is little but a demand to sign in. */
  needsSignIn?: boolean;
  /** The page shows next to nothing, and this is the article that it hides. */
  wasHidden?: boolean;
}

/**
 * The main content of an HTML page: its article or, where there is no single one, all that is readable. Hidden text is
 * left out, unless it is all there is. `url` is where the page came from. A page that is too large or too deeply nested is `too_large`.
 */
export async function extractPage(html: string, url: string): Promise<ExtractedPage> {
  const [{ readHtml }, { runInNewContext }] = await Promise.all([import("./read-html.ts"), import("node:vm")]);
  try {
    // The parser's limits stop the known traps at once. This stops the rest: no timer could interrupt the work.
    return runInNewContext("read()", { read: () => readHtml(html, url) }, { timeout: LONGEST_WORK_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new LyraError("too_large", say`This page is too intricate to read in time.`, {
      instruction: "download_file can save it.",
    });
  }
}
