import { isAbsolute } from "node:path";
import type { Lyra } from "@lyra/runtime";

/** A card names a file in shared storage by its absolute path. The tool that reads it checks that it lies there. */
export const isOutsideWorkspace = (lyra: Lyra, path: string): boolean =>
  isAbsolute(path) && !path.startsWith(`${lyra.places().workspace}/`);
