// Where a request stands: what it names, and what has been called since the person last spoke.
import fs from "node:fs";
import path from "node:path";
import type { ModelRequest } from "@lyra/agent-core";
import type { Places } from "../../../kernel/places.ts";
import { type Named, namedIn } from "./named.ts";
import { type OfferedTool, withoutAttachments } from "./prompt.ts";
import type { Exchange } from "./results.ts";

export const LIST = "list_directory";
export const SHARED = "global_";
/** Tools whose `path` must exist. In others it may be that of something new. */
export const NEEDS_PATH = [LIST, "read_file", "edit_file", "delete_file_or_folder", "total_table"];

export interface Situation {
  turns: ModelRequest["turns"];
  /** What the person last wrote. */
  request: string;
  named: Named[];
  calls: Exchange[];
  offered(name: string): OfferedTool | undefined;
  /** Where a path leads: into the workspace, or else into shared storage if it is there. */
  locate(typed: unknown): {
    real: string;
    exists: boolean;
    isFolder: boolean;
    /** What starts the names of the tools for that place. */
    area: string;
  };
  isSame(a: unknown, b: unknown): boolean;
}

export function situationOf({ turns, tools }: ModelRequest, places: Pick<Places, "workspace" | "storage">): Situation {
  const { workspace, storage } = places;
  const asked = turns.findLastIndex(({ role }) => role === "user");
  const request = withoutAttachments(turns[asked]?.text ?? "");
  const offered: Situation["offered"] = (name) => tools.find((tool) => tool.name === name);
  const hasStorage = !!offered(SHARED + LIST);
  const inWorkspace = namedIn(request, workspace);
  const calls = turns.slice(asked).flatMap((turn) => (turn.role === "user" ? [] : turn.calls));
  const isSame: Situation["isSame"] = (a, b) =>
    path.resolve(workspace, String(a)) === path.resolve(workspace, String(b));
  /** Both places may have a folder of one name. The one that the model last listed is the one that it means. */
  const wasListedShared = (typed: unknown): boolean =>
    calls.findLast(({ name, input, ok }) => ok && name.endsWith(LIST) && isSame(input.path, typed))?.name ===
    SHARED + LIST;
  return {
    turns,
    request,
    named: inWorkspace.length === 0 && hasStorage ? namedIn(request, storage) : inWorkspace,
    calls,
    offered,
    locate(typed) {
      const [own, shared] = [path.resolve(workspace, String(typed)), path.resolve(storage, String(typed))];
      const isShared = hasStorage && (!fs.existsSync(own) || wasListedShared(typed)) && fs.existsSync(shared);
      const real = isShared ? shared : own;
      return { real, exists: fs.existsSync(real), isFolder: fs.existsSync(`${real}/`), area: isShared ? SHARED : "" };
    },
    isSame,
  };
}
