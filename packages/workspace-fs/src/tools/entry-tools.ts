import fs from "node:fs";
import path from "node:path";
import { formatBytes } from "@lyra/platform";
import { LyraError, say, type Tool, worded } from "@lyra/tool-schemas";
import { stateOf } from "../disk/read.ts";
import { isTemporary, sweep, withTemporary } from "../disk/temporary.ts";
import { copyTree, listTree, move } from "../disk/write.ts";
import { checkFileName, type Existing, existing, existingFile, kindOf } from "../scope/expect.ts";
import { isRespelling, within } from "../scope/paths.ts";
import { effectOn, type Place, type Scope } from "../scope/scope.ts";
import { describeChange, opaqueChange } from "../text/diff.ts";
import { textForDiff } from "../text/stored-text.ts";
import type { Step } from "../undo/record.ts";
import { type Area, fileTool, label, readPlan, type Schemas } from "./area.ts";
import { commit, type PlannedChange, planChange, stepTo } from "./change.ts";

const KINDS = { file: say`file`, folder: say`folder`, link: say`link`, special: say`special` };

/** Resolves where `from` is to be moved or copied. Only a move may differ from it just in letter case. */
function destination(scope: Scope, from: Existing, typed: string, moving: boolean): Place {
  scope.checkDetachable(from);
  // A link at the end must stay inside as well, even though it is never followed.
  scope.resolve(typed);
  const to = scope.resolve(typed, "entry");
  if (to.stats && !(moving && isRespelling(from.real, to.real))) {
    const next = to.stats.isDirectory()
      ? say`To put something in it, add the name to \`to\`.`
      : say`Choose another name.`;
    throw new LyraError("exists", say`${to.shown} already exists, and is never overwritten. ${next}`);
  }
  if (!from.stats.isDirectory()) checkFileName(typed);
  if (within(to.real, from.real))
    throw new LyraError("invalid_path", say`${to.shown} is inside ${from.shown}. Choose a place outside it.`);
  scope.checkDetachable(to);
  scope.checkWritable(to);
  return to;
}

export function entryTools(area: Area, schemas: Schemas): Tool[] {
  const { scope } = area;
  return [
    fileTool(schemas.createFolder, (args, context) => {
      const place = scope.resolve(args.path);
      if (place.stats?.isDirectory())
        return readPlan(area, say`Look at`, place, async () => ({
          content: `The folder ${place.shown} already exists.`,
        }));
      if (place.stats)
        throw new LyraError("exists", say`${place.shown} already exists, and is not a folder. Choose another name.`);
      scope.checkWritable(place);
      const change = planChange(area, place, say`Create folder ${label(area, place)}`, context);
      return worded({
        risk: change.risk,
        summary: change.summary,
        effects: [effectOn("write", place)],
        async run() {
          const steps = (): Step[] => [stepTo(place, "folder")];
          await commit(area, change, steps, () => fs.mkdirSync(place.real));
          return { content: `Created folder ${place.shown}.`, file_changes: [opaqueChange(place.shown)] };
        },
      });
    }),

    fileTool(schemas.renameMove, (args, context) => {
      const from = existing(scope.resolve(args.from, "entry"));
      const to = destination(scope, from, args.to, true);
      scope.checkWritable(from);
      const summary = say`Move ${KINDS[kindOf(from.stats)]} ${label(area, from)} to ${label(area, to)}`;
      const change: PlannedChange = { place: to, summary, context, risk: "changes" };
      const origin = { path: from.real, shown: from.shown };
      return worded({
        risk: change.risk,
        summary,
        effects: [effectOn("write", from), effectOn("write", to)],
        async run() {
          const steps = (): Step[] => [
            { path: to.real, shown: to.shown, before: "absent", after: stateOf(from.real), from: origin },
          ];
          await commit(area, change, steps, () => {
            from.confirm();
            return move(from.real, to.real, context.signal);
          });
          return {
            content: `Moved ${from.shown} to ${to.shown}.`,
            file_changes: [from.shown, to.shown].map(opaqueChange),
          };
        },
      });
    }),

    fileTool(schemas.copyFile, (args, context) => {
      const from = existing(scope.resolve(args.from));
      const to = destination(scope, from, args.to, false);
      const tree = listTree(from.real);
      const size = formatBytes(tree.reduce((sum, { stats }) => sum + (stats.isFile() ? stats.size : 0), 0));
      const extent = from.stats.isDirectory() ? say`${tree.length - 1} item(s), ${size}` : size;
      const change = planChange(area, to, say`Copy ${label(area, from)} (${extent}) to ${label(area, to)}`, context);
      async function stage(temporary: string): Promise<void> {
        await copyTree(from.real, temporary, tree, context.signal);
        const steps = (): Step[] =>
          tree.map(({ name }) => ({
            path: path.join(to.real, name),
            shown: path.join(to.shown, name),
            before: "absent",
            after: stateOf(path.join(temporary, name)),
          }));
        await commit(area, change, steps, () => fs.renameSync(temporary, to.real));
      }
      return worded({
        risk: change.risk,
        summary: change.summary,
        effects: [effectOn("read", from), effectOn("write", to)],
        readsPrivate: area.private,
        async run() {
          from.confirm();
          to.confirm();
          await withTemporary(to.real, stage, area.swept);
          return { content: `Copied ${from.shown} to ${to.shown}.`, file_changes: [opaqueChange(to.shown)] };
        },
      });
    }),

    fileTool(schemas.deleteFileOrFolder, async (args, context) => {
      const place = existing(scope.resolve(args.path, "entry"));
      const kind = kindOf(place.stats);
      scope.checkDetachable(place);
      if (kind === "special") existingFile(place);
      if (kind === "folder" && !fs.readdirSync(place.real).every(isTemporary))
        throw new LyraError("not_empty", say`${place.shown} is not empty. Delete what is in it first.`);
      scope.checkWritable(place);
      const size = kind === "file" ? say` (${formatBytes(place.stats.size)})` : "";
      const change = planChange(area, place, say`Delete ${KINDS[kind]} ${label(area, place)}${size}`, context);
      const difference = await describeChange(place.shown, (await textForDiff(place.real)) ?? "", "");
      function remove(): void {
        if (kind === "folder") sweep(place.real);
        (kind === "folder" ? fs.rmdirSync : fs.unlinkSync)(place.real);
      }
      return worded({
        risk: change.risk,
        summary: change.summary,
        effects: [{ ...effectOn("write", place), deletes: true }],
        ...(difference.diff && { preview: { kind: "diff", text: difference.diff } }),
        readsPrivate: area.private && difference.diff !== "",
        async run() {
          await commit(area, change, () => [stepTo(place, "absent")], remove);
          return { content: `Deleted ${kind} ${place.shown}.`, file_changes: [difference] };
        },
      });
    }),
  ];
}
