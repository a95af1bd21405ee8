import { clip, escapeLine } from "@lyra/platform";
import { joined, type Plan, say, spell, type Text, type ToolContext } from "@lyra/tool-schemas";
import { type Change, type Edits, ENDINGS, type Patched } from "../edit/patchers.ts";
import { badArguments, hostBytesOf } from "../write/cells.ts";
import type { Dependencies } from "./dependencies.ts";
import { refuseOver } from "./load.ts";
import { failingAfterYes } from "./private-failure.ts";
import { lossOf, textReader } from "./replacing.ts";

// The parser holds the old file and the new, and Lyra the new again.
const LARGEST_EDITED = 64 << 20;
const MOST_IN_RESULT = 50;

interface Arguments extends Partial<Edits> {
  path: string;
  to?: string;
}

const endingOf = (name: string): string => /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";

/** The one kind of edit that is given, which must suit the file. Some models fill in the others with nothing. */
function kindOf(args: Arguments, name: string): keyof Edits {
  const kinds = Object.keys(ENDINGS) as (keyof Edits)[];
  const given = kinds.filter((kind) => Object.keys(args[kind] ?? {}).length > 0);
  const suitable = kinds.find((kind) => ENDINGS[kind].includes(endingOf(name)));
  if (!suitable)
    throw badArguments(
      `${name} is none of .${Object.values(ENDINGS).flat().join(", .")}. Change a text or CSV with edit_file, and save another document in one of those formats first.`,
    );
  if (given.length !== 1 || given[0] !== suitable) throw badArguments(`Give ${suitable} alone for ${name}.`);
  return suitable;
}

function placeShown(place: Change["place"]): Text {
  if (typeof place === "string") return escapeLine(place);
  const { part, number = 1 } = place;
  return {
    paragraph: say`Paragraph ${number}`,
    header: say`Header`,
    footer: say`Footer`,
    footnotes: say`Footnote`,
    endnotes: say`Endnote`,
    figure: say`Chart or diagram`,
    slide: say`Slide ${number}`,
    notes: say`Notes of slide ${number}`,
    layout: say`Slide layout`,
  }[part];
}

function lineOf({ place, before, after }: Change): Text {
  const shown = (text: string): Text => (text ? escapeLine(text) : say`(empty)`);
  return say`${placeShown(place)}: ${shown(before)} → ${shown(after)}`;
}

function linesOf({ changes, following }: Patched): Text[] {
  if (!following?.count) return changes.map(lineOf);
  const more = following.count - following.changes.length;
  return [
    ...changes.map(lineOf),
    say`As a result:`,
    ...following.changes.map(lineOf),
    ...(more > 0 ? [say`and ${more} more formula(s)`] : []),
  ];
}

async function stage(deps: Dependencies, args: Arguments, context: ToolContext): Promise<Plan> {
  const { files } = deps;
  const staging = await files.stage(context);
  const source = await files.source(args.path, context);
  const target = staging.target(args.to || args.path);
  const kind = kindOf(args, source.shown);
  if (endingOf(target.shown) !== endingOf(source.shown))
    throw badArguments(`to must end in .${endingOf(source.shown)}, as ${source.shown} does.`);
  refuseOver(LARGEST_EDITED, source, say`Change it in the app that opens it.`);
  const request = { file: await source.onDisk(), kind, edits: args[kind] as Edits[typeof kind] };
  const options = { name: source.shown, signal: context.signal, hostBytes: hostBytesOf(args.cells) };
  const patched = await (await deps.parser()).run("edit", request, options);
  const { bytes, changes, notes = [] } = patched;
  const isInPlace = target.real === source.real;
  if (isInPlace && changes.length === 0)
    return source.readPlan(say`Read`, async () => ({ content: `${source.shown} is already as asked.` }));

  // Without it, the lines would read as changes to the file that is replaced.
  const heading = target.replaces && !isInPlace && say`Changes from ${escapeLine(source.shown)}:`;
  const text = joined([heading, ...linesOf(patched), ...notes.map(escapeLine)], "\n");
  staging.write(target, bytes, { details: { text, isEdit: isInPlace }, readText: textReader(deps, target) });
  const total = changes.reduce((sum, { count = 1 }) => sum + count, 0);
  const count = total === 1 ? say`1 change` : say`${total} changes`;
  const [from, name] = [files.label(source), files.label(target)];
  const copy = target.replaces
    ? say`Replace all of ${name} with a copy of ${from} (${count})`
    : say`Create ${name} from ${from} (${count})`;
  const done = `${isInPlace ? "Edited" : target.replaces ? "Replaced" : "Created"} ${target.shown} (${count}).`;
  const listed = linesOf({ ...patched, changes: changes.slice(0, MOST_IN_RESULT) }).map((line) =>
    clip(spell(line), 300),
  );
  return staging.plan({
    summary: isInPlace ? say`Edit ${name} (${count})` : copy,
    result: [done, ...listed, ...notes].join("\n"),
    effects: isInPlace ? [] : [source.effect, ...lossOf(target)],
    readsPrivate: files.private,
  });
}

export const plan = failingAfterYes(stage);
