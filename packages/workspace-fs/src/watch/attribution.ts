// Whose doing a change is. The disk does not tell, so this goes by what the script, and Lyra's other work, can reach.
import type { CommandReach, WriteAction, WrittenPath } from "@lyra/tool-schemas";
import { lineage, within } from "../scope/paths.ts";
import { type Doubt, pathsOf, type StoredChange } from "../undo/record.ts";
import { createMatcher, isExact } from "./matcher.ts";

export type Event = "made" | "gone" | "changed" | "attributes" | "moved" | "folder made";

export type Author = "command" | Doubt | "other";

const WRITING: WriteAction[] = ["append", "overwrite", "unknown"];
const CAUSES: Record<Event, WriteAction[]> = {
  made: [...WRITING, "create"],
  "folder made": [...WRITING, "create"],
  changed: [...WRITING, "delete", "move"],
  gone: ["overwrite", "unknown", "delete", "move"],
  attributes: [...WRITING, "create", "attributes", "delete", "move"],
  moved: [...WRITING, "create", "move"],
};

export interface Evidence {
  reach: CommandReach;
  /** The paths of its writes that did not exist when it began. */
  fresh: string[];
  /** What Lyra recorded while it ran. */
  recorded: StoredChange[];
  /** Lyra's other commands and jobs that ran meanwhile. */
  concurrent(): CommandReach[];
}

export interface Attribution {
  /** Of a move, `paths` are both ends. */
  authorOf(event: Event, ...paths: string[]): Author;
  /** Whether a program that is understood can have made this path. */
  isMade(real: string): boolean;
}

export function attribute({ reach, fresh, recorded, concurrent }: Evidence): Attribution {
  const own = createMatcher(reach.writes ?? []);
  const isFresh = new Set(fresh);
  const steps = recorded.flatMap((change) => change.steps);
  const known = steps.filter(({ doubt }) => !doubt);
  const taken = new Set(pathsOf(known));
  const carried = new Set(pathsOf(known.filter(({ from }) => from)));
  const disputed = new Set(pathsOf(steps.filter(({ doubt }) => doubt)));
  let others: { reach: CommandReach; covering(real: string): WrittenPath[] }[] | undefined;

  const causes = (writes: WrittenPath[], event: Event): WrittenPath[] =>
    writes.filter(({ action }) => CAUSES[event].includes(action));

  /** Anyone can add a file that fits a wildcard, or to a folder that was there. */
  const isSure = (write: WrittenPath, event: Event, real: string): boolean =>
    isExact(write, real) || isFresh.has(write.path) || (write.action !== "unknown" && event !== "made");

  return {
    isMade: (real) => causes(own.covering(real), "made").some(({ action }) => action !== "unknown"),
    authorOf(event, ...paths) {
      const isTaken = (real: string): boolean =>
        taken.has(real) || (carried.size > 0 && lineage(real).some((way) => carried.has(way)));
      if (paths.some(isTaken)) return "other";
      let isPossible = !reach.complete;
      for (const real of paths) {
        const writes = causes(own.covering(real), event);
        if (writes.some((write) => isSure(write, event, real))) return "command";
        if (event === "folder made" && own.leadsThrough(real)) return "command";
        isPossible ||= writes.length > 0;
      }
      if (!isPossible) return "other";
      others ??= concurrent().map((other) => ({ reach: other, ...createMatcher(other.writes ?? []) }));
      const isTheirs = (real: string): boolean =>
        !!others?.some(({ covering }) =>
          causes(covering(real), event).some((write) => write.action !== "unknown" || isExact(write, real)),
        );
      if (paths.some(isTheirs)) return "other";
      const folders = others.flatMap((other) => (other.reach.complete ? [] : other.reach.paths));
      const isShared = (real: string): boolean => disputed.has(real) || folders.some((folder) => within(real, folder));
      return paths.some(isShared) ? "shared" : "meanwhile";
    },
  };
}
