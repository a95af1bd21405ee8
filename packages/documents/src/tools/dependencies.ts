import type { FileAccess } from "@lyra/tool-schemas";
import type { Parser } from "../parser.ts";

/** What every document tool works with. A tool and its `global_` twin differ only in `files`. */
export interface Dependencies {
  files: FileAccess;
  /** Where the index for searches is kept. */
  indexFolder?: string;
  parser(): Promise<Parser>;
}
