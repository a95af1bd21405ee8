// Turns the paths that the guard found in a script into real ones, by looking at the disk.
import fs from "node:fs";
import path from "node:path";
import type { CommandReach, WrittenPath } from "@lyra/tool-schemas";
import { GLOB } from "./guard/placeholders.ts";
import type { Reach, Target } from "./guard/reach.ts";
import { namesIn, statOf } from "./host.ts";

/** More would let a pattern take long to fail. */
const MOST_STARS = 4;
const MOST_MATCHES = 20_000;
const MOST_LISTED = 500;

function realPath(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return file === "/" ? file : entryPath(file);
  }
}

/** A link at the very end is the thing meant. */
const entryPath = (file: string): string => path.join(realPath(path.dirname(file)), path.basename(file));

/** It matches all that the shell would, and for brackets a little more. */
function regexOf(name: string, withHidden: boolean): string {
  const source = name.replace(/\uFDD2\[.[^\]]*\]+|\uFDD2?./gs, (token) => {
    if (!token.startsWith(GLOB)) return token.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
    return token === `${GLOB}*` ? ".*" : /^.\[(\w|0-9|a-z|A-Z)+\]$/.test(token) ? token.slice(1) : ".{1,4}";
  });
  const start = name.startsWith(GLOB) && !withHidden ? "(?!\\.)" : "";
  return start + (name.split(GLOB).length - 1 > MOST_STARS ? ".*" : source);
}

function split(file: string, withHidden: boolean): Pick<WrittenPath, "path" | "pattern"> {
  const names = file.split("/").filter(Boolean);
  const first = names.findIndex((name) => name.includes(GLOB));
  if (first < 0) return { path: `/${names.join("/")}` };
  const pattern = names.slice(first).map((name) => regexOf(name, withHidden));
  return { path: realPath(`/${names.slice(0, first).join("/")}`), pattern };
}

/** What a path stands for at present. */
function matchesOf({ path: start, pattern = [] }: Pick<WrittenPath, "path" | "pattern">): string[] {
  return pattern.reduce(
    (folders, source) => {
      const regex = new RegExp(`^${source}$`, "s");
      const inside = (folder: string): string[] =>
        namesIn(folder).flatMap((name) => (regex.test(name) ? `${folder}/${name}` : []));
      return folders.flatMap(inside).slice(0, MOST_MATCHES);
    },
    [start],
  );
}

const isAbove = (folder: string, file: string): boolean => `${file}/`.startsWith(`${folder}/`);

/** Whether two paths may name the same thing, or one something in the other. */
function mayOverlap(one: WrittenPath, other: WrittenPath): boolean {
  if (one.pattern && other.pattern) return isAbove(one.path, other.path) || isAbove(other.path, one.path);
  const [loose, exact] = other.pattern ? [other, one] : [one, other];
  if (!isAbove(loose.path, exact.path)) return isAbove(exact.path, loose.path);
  const names = exact.path.slice(loose.path.length).split("/").filter(Boolean);
  return (loose.pattern ?? []).every(
    (source, at) => at >= names.length || RegExp(`^${source}$`, "s").test(names[at] ?? ""),
  );
}

export function resolveReach(reach: Reach, cwd: string): CommandReach {
  const targets = [...reach.targets.values()];
  const made = new Set(targets.flatMap((one) => (one.isFolder ? path.resolve(one.path) : [])));
  const moved = new Set(targets.flatMap((one) => (one.action === "move" ? path.resolve(one.path) : [])));
  const withHidden = !reach.complete;

  function resolve(file: string, { action, shallow }: Target): WrittenPath[] {
    const named = { ...split(file, withHidden), action, ...(shallow && { shallow }) };
    const keepsLinks = (action === "delete" || action === "move") && !file.endsWith("/");
    const follow = (one: string): string[] => (keepsLinks ? [entryPath(one)] : [entryPath(one), realPath(one)]);
    if (!named.pattern) return [...new Set(follow(named.path))].map((real) => ({ ...named, path: real }));
    const mayLeave = action !== "unknown" && (!keepsLinks || named.pattern.length > 1);
    const linked = mayLeave ? matchesOf(named).flatMap((one) => follow(one).filter((real) => real !== one)) : [];
    return [named, ...linked.map((real) => ({ ...named, path: real, pattern: undefined }))];
  }

  /** Where one source ends up. */
  function destinations(source: string, target: Target): WrittenPath[] {
    const folder = path.resolve(target.path);
    const isFolder = target.isFolder || target.path.endsWith("/") || made.has(folder) || statOf(folder)?.isDirectory();
    const name = path.basename(source);
    if (!isFolder || name === ".") return resolve(folder, target);
    // If the folder is missing after all, the source takes its name.
    const instead = statOf(folder) || made.has(folder) ? [] : resolve(folder, { ...target, action: "create" });
    if (!name.includes(GLOB)) return [...instead, ...resolve(`${folder}/${name}`, target)];
    // Only a name that is on both sides is replaced.
    const all = matchesOf(split(source, withHidden)).map((one) => `${folder}/${path.basename(one)}`);
    const taken = all.length > MOST_LISTED || moved.has(source) ? all.filter(statOf) : all;
    const added = resolve(`${folder}/${name}`, { ...target, action: "create" });
    return [...instead, ...added, ...taken.flatMap((one) => resolve(one, target))];
  }

  const writes = targets.flatMap((target) => (target.sources ? [] : resolve(target.path, target)));
  const journeys = targets.flatMap((target) =>
    (target.sources ?? []).map((source) => ({ source, target, to: destinations(source, target) })),
  );
  writes.push(...journeys.flatMap(({ to }) => to));

  // What is moved, and then changed at its new place, is not brought back by moving it back.
  let moves = journeys.filter(({ source }) => moved.has(source));
  const changing = writes.filter(({ action }) => ["append", "overwrite", "delete"].includes(action));
  for (let round = 0; round < 4 && moves.length * changing.length < 1e6; round++) {
    const isChanged = ({ to }: (typeof moves)[number]): boolean =>
      changing.some((write) => !to.includes(write) && to.some((place) => mayOverlap(place, write)));
    const { changed = [], intact = [] } = Object.groupBy(moves, (move) => (isChanged(move) ? "changed" : "intact"));
    const lost = changed.flatMap(({ source }) => resolve(source, { path: source, action: "overwrite" }));
    if (lost.length === 0) break;
    writes.push(...lost);
    changing.push(...lost);
    moves = intact;
  }

  const { complete, mayMoveIn } = reach;
  const paths = complete ? [] : [...new Set([cwd, ...reach.folders].map(realPath))];
  const movesTo = Array.from(reach.movesTo, (place) => realPath(split(place, withHidden).path));
  return { paths, writes, complete, mayMoveIn, ...(movesTo.length > 0 && { movesTo }) };
}
