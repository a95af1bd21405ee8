import { formatBytes } from "@lyra/platform";
import { LyraError, type ResolvedPath, say, type Tool } from "@lyra/tool-schemas";
import type { Stager } from "../changes/staging.ts";
import { type Area, label, readPlan } from "../scope/area.ts";
import { checkFileName, type Existing } from "../scope/expect.ts";
import { decodeText } from "../text/encoding.ts";
import { defineChange, type Schemas } from "./define.ts";
import { bytesToChange } from "./text-arguments.ts";

const KINDS = { file: say`file`, folder: say`folder`, link: say`link`, special: say`special` };

function destination(draft: Stager, from: Existing, typed: string): ResolvedPath {
  const to = draft.destination(typed);
  if (from.item.kind !== "folder" && draft.takenAs(to) === undefined) checkFileName(typed);
  return to;
}

export function entryTools(area: Area, schemas: Schemas): Tool[] {
  return [
    defineChange(schemas.createFolder, area, (draft, { path }) => {
      const folder = draft.makeFolder(draft.locate(path, true));
      if (draft.operations.length > 0)
        return { summary: say`Create folder ${label(area, folder)}`, result: `Created folder ${folder.shown}.` };
      const content = `The folder ${folder.shown} already exists.`;
      return readPlan(area, say`Look at`, draft.locate(folder.real), async () => ({ content }));
    }),

    defineChange(schemas.renameMove, area, (draft, args) => {
      const from = draft.find(args.from);
      const to = destination(draft, from, args.to);
      draft.move(from, to);
      return {
        summary: say`Move ${KINDS[from.item.kind]} ${label(area, from)} to ${label(area, to)}`,
        result: `Moved ${from.shown} to ${to.shown}.`,
      };
    }),

    defineChange(schemas.copyFile, area, (draft, args) => {
      const from = draft.find(args.from, true);
      const to = destination(draft, from, args.to);
      draft.copy(from, to);
      const items = draft.operations.flatMap(({ item, copyOf }) => (copyOf ? item : []));
      const size = formatBytes(items.reduce((sum, { kind, size }) => sum + (kind === "file" ? size : 0), 0));
      const extent = from.item.kind === "folder" ? say`${items.length - 1} item(s), ${size}` : size;
      return {
        summary: say`Copy ${label(area, from)} (${extent}) to ${label(area, to)}`,
        result: `Copied ${from.shown} to ${to.shown}.`,
        readsPrivate: area.private,
      };
    }),

    defineChange(schemas.deleteFileOrFolder, area, async (draft, { path }) => {
      const found = draft.find(path);
      const { kind, size } = found.item;
      if (kind === "folder") area.scope.checkDetachable(found);
      if (kind === "folder" && draft.overlay.names(found.item).size > 0)
        throw new LyraError("not_empty", say`${found.shown} is not empty. Delete what is in it first.`);
      const bytes = kind === "file" ? bytesToChange(found.item) : undefined;
      const before = (bytes && (await decodeText(bytes))?.text) ?? "";
      draft.remove(found, { before, after: "" });
      return {
        summary: say`Delete ${KINDS[kind]} ${label(area, found)}${kind === "file" ? say` (${formatBytes(size)})` : ""}`,
        result: `Deleted ${kind} ${found.shown}.`,
        readsPrivate: area.private && before !== "",
      };
    }),
  ];
}
