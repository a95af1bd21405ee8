import fs from "node:fs";
import { codeOf } from "@lyra/platform";
import { type FileAccess, say } from "@lyra/tool-schemas";
import { explain, explaining } from "./disk/failures.ts";
import { openFile } from "./disk/read.ts";
import { existing, existingFile, existingFolder } from "./scope/expect.ts";
import { effectOn } from "./scope/scope.ts";
import { opaqueChange } from "./text/diff.ts";
import { type Area, label } from "./tools/area.ts";
import { replaceFile, riskOfLosing, writableFile } from "./tools/change.ts";
import { listTree } from "./tools/list-tree.ts";

/** Whole files of an area, for tools that move them somewhere else. */
export function createAccess(area: Area): FileAccess {
  return {
    source: (typed) =>
      explaining(typed, () => {
        const file = existingFile(area.scope.resolve(typed));
        const { shown, real, stats } = file;
        fs.accessSync(real, fs.constants.R_OK);
        function open(): fs.ReadStream {
          file.confirm();
          return fs.createReadStream(real, { fd: openFile(real).fd });
        }
        return { shown, real, size: stats.size, effect: effectOn("read", file), open: () => explaining(shown, open) };
      }),

    target: (typed) =>
      explaining(typed, () => {
        const place = writableFile(area, typed);
        const { shown, real, stats } = place;
        const risk = riskOfLosing(area, place);
        const summary = stats ? say`Replace ${label(area, place)}` : say`Create ${label(area, place)}`;
        return {
          shown,
          real,
          replaces: stats !== undefined,
          risk,
          effect: effectOn("write", place),
          async write(fill, context) {
            // What `fill` fails at may be a server's doing, and is for its caller to explain. A full disk is not.
            let own: unknown;
            const filled = (temporary: string): Promise<void> =>
              fill(temporary).catch((error: unknown) => {
                if (codeOf(error) !== "ENOSPC") own = error;
                throw error;
              });
            try {
              await replaceFile(area, { place, summary, context, risk }, filled);
            } catch (error) {
              throw own ?? explain(error, shown);
            }
            return opaqueChange(shown);
          },
        };
      }),

    batch: (typed, entries) =>
      explaining(typed, async () => (await import("./bulk/new-files.ts")).planNewFiles(area, typed, entries)),

    tree: (typed) =>
      explaining(typed, () => {
        const top = existing(area.scope.resolve(typed, "browse"));
        // A folder may be open only on the way to one below it. A file must be readable itself.
        const place = top.stats.isDirectory() ? top : existingFile(area.scope.resolve(typed));
        const { shown, real } = place;
        return { shown, real, effect: effectOn("read", place), list: (options) => listTree(area, place, options) };
      }),

    async folder(typed) {
      const { shown, real } = existingFolder(area.scope.resolve(typed));
      return { shown, real };
    },
  };
}
