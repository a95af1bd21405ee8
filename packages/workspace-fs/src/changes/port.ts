import path from "node:path";
import { splitExtension } from "@lyra/platform";
import {
  type Effect,
  type FileTarget,
  LyraError,
  type ResolvedPath,
  type Staging,
  type StagingTarget,
  say,
  type ToolContext,
} from "@lyra/tool-schemas";
import { explain } from "../disk/failures.ts";
import { type Area, draftOf, label } from "../scope/area.ts";
import { opaqueChange } from "../text/diff.ts";
import { factsOf } from "../text/file-changes.ts";
import { commit } from "./commit.ts";
import { effectsOf } from "./effects.ts";
import { planStaged, tooLargeToKeep } from "./plan.ts";
import { createStager } from "./staging.ts";

const MAX_NUMBERED = 1000;
const MAX_NAME_BYTES = 255;

/** As much of `stem` as a file's name has room for, and then `ending`. */
function fitted(stem: string, ending: string): string {
  const room = new Uint8Array(Math.max(MAX_NAME_BYTES - Buffer.byteLength(ending), 0));
  return stem.slice(0, new TextEncoder().encodeInto(stem, room).read) + ending;
}

function explained<T>(shown: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explain(error, shown);
  }
}

/** Staging for the tools of other packages. */
export function createStaging(area: Area, context: ToolContext): Staging {
  const stager = createStager(area, draftOf(context));
  const targetAt = ({ real, shown }: ResolvedPath, replaces = false): StagingTarget => ({ real, shown, replaces });

  function target(typed: string): StagingTarget {
    const located = explained(typed, () => stager.target(typed));
    return targetAt(located, !!located.item);
  }

  return {
    target,
    unusedTarget(typed) {
      const { dir, base } = path.parse(typed);
      const { stem, extension } = splitExtension(base);
      for (let count = 1; count <= MAX_NUMBERED; count++) {
        const name = fitted(stem, count === 1 ? extension : ` (${count})${extension}`);
        const numbered = name === base ? typed : path.join(dir, name);
        const isFree = explained(typed, () => stager.takenAs(stager.locate(numbered)) === undefined);
        if (isFree) return target(numbered);
      }
      throw new LyraError("exists", say`${dir || "."} is full of files with that name. Choose another.`);
    },
    below: (folder, name) => targetAt(explained(folder.shown, () => stager.below(folder, name))),
    storableName: (folder, name) => area.scope.storableName(folder.real, name),
    makeFolder(folder, mode) {
      const isTyped = typeof folder === "string";
      return explained(isTyped ? folder : folder.shown, () =>
        targetAt(stager.makeFolder(isTyped ? stager.locate(folder, true) : folder, mode)),
      );
    },
    write(to, content, options) {
      explained(to.shown, () => {
        stager.write({ ...to, item: to.replaces ? stager.overlay.get(to.real) : undefined }, content, options);
      });
    },
    plan: (call = {}) => planStaged(stager, call, context),
  };
}

/** One staged file, whose content and context come with the run. */
export function createTarget(area: Area, typed: string): FileTarget {
  const stager = createStager(area);
  const to = stager.target(typed);
  let content: (temporary: string) => Promise<void>;
  stager.write(to, (temporary) => content(temporary));
  const unkept = tooLargeToKeep(stager);
  const summary = to.item ? say`Replace ${label(area, to)}` : say`Create ${label(area, to)}`;
  return {
    shown: to.shown,
    real: to.real,
    replaces: !!to.item,
    risk: unkept.size > 0 ? "destructive" : "changes",
    effect: effectsOf(stager.operations)[0] as Effect,
    async write(fill, context) {
      content = fill;
      await commit(stager, { summary, context, unkept });
      return { ...opaqueChange(to.shown), ...factsOf(to.item?.kind, "file", unkept.size > 0) };
    },
  };
}
