import type { Family, FileAccess } from "@lyra/tool-schemas";
import type { Finding } from "./finding.ts";
import type { Places } from "./places.ts";

/** What Lyra gives to a feature. */
export interface FeatureContext {
  /** A path in the data folder, which no file tool can reach. Keep to a folder of the feature's own. */
  dataPath(...parts: string[]): string;
  places(): Places;
  /**
   * The workspace, confined as it is for the file tools. What is written through it can be undone. `elsewhere` ends
   * the error for a path outside it: "Use a path relative to it, or …".
   */
  files(elsewhere?: string): FileAccess;
}

/** One part of Lyra. It should be tiny, and load the rest of its code with `import()` on first use. */
export interface Feature<Context = FeatureContext> {
  name: string;
  /** Asked once. Give a function for a list that changes; it must keep the object of an unchanged family. */
  families?(context: Context): Family[] | (() => Family[]);
  /** A part of the system prompt, read once for each session. It should hold no time or id, or no cache is hit. */
  instructions?(context: Context): string;
  /** Diagnostic checks for the doctor. `root` allows one that can raise a prompt for root. */
  doctor?(context: Context, options: { root?: boolean }): AsyncIterable<Finding>;
}
