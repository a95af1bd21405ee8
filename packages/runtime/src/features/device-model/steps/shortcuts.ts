// Tools that only a small model sees. It cannot loop, count or nest arguments, so each does a whole job from a few
// words, as one call of a real tool. That call is what the gate shows, logs and stores.
import type { OfferedTool } from "./prompt.ts";

export interface Call {
  name: string;
  input: Record<string, unknown>;
}

type Words = Record<string, string>;

interface Shortcut extends Pick<OfferedTool, "name" | "description" | "spare" | "changes"> {
  /** All are text, and all are needed. */
  arguments: string[];
  through: "change_files" | "run_script";
  /** The real tool's arguments. `area` starts the name of a tool for the place where the files are. */
  input(words: Words, area: string): Call["input"];
}

/** A model lists several patterns in any of these ways: `*.jpg, *.png`, `*.jpg|*.png` or `*.jpg *.png`. */
export const patternsIn = (text: string): string[] =>
  text.includes("{") ? [text] : text.split(/\s*[,;|]\s*|\s+(?=\*)/).filter(Boolean);

function globOf(text = ""): string {
  const patterns = patternsIn(text).map((each) => (each.startsWith(".") && !each.includes("*") ? `*${each}` : each));
  return patterns.length > 1 ? `{${patterns.join(",")}}` : patterns.join("");
}

const transfer =
  (action: string): Shortcut["input"] =>
  ({ folder, pattern, to_folder = "" }) => ({
    changes: [{ action, from: folder, glob: globOf(pattern), to: to_folder.replace(/\/?$/, "/") }],
  });

/** The words reach the script as its input, and never as code. */
const script =
  (code: string): Shortcut["input"] =>
  ({ pattern, ...words }, area) => ({ code, input: { ...words, ...(pattern && { glob: globOf(pattern) }), area } });

const FILES = `const { folder, glob, area, old_text, new_text } = input;
const { entries } = await tools[area + "list_directory"]({ path: folder, glob });
const names = entries.filter((entry) => entry.kind === "file").map((entry) => entry.name);`;

const RENAME = `${FILES}
const chosen = names.filter((name) => name.includes(old_text));
if (chosen.length === 0) throw new Error("No name holds " + old_text);
for (const name of chosen)
  await tools[area + "rename_move"]({ from: folder + "/" + name, to: folder + "/" + name.replace(old_text, () => new_text) });
return "Renamed " + chosen.length + " file(s).";`;

const REPLACE = `${FILES}
const changed = [];
for (const name of names) {
  const path = folder + "/" + name;
  const text = await tools[area + "read_file"]({ path }).catch((error) => {
    if (error.code !== "not_text") throw error;
    return "";
  });
  const count = text.split(old_text).length - 1;
  if (count === 0) continue;
  await tools[area + "edit_file"]({ path, old_content: old_text, new_content: new_text, expected_replacements: count });
  changed.push(name);
}
if (changed.length === 0) throw new Error("No text file there holds " + old_text);
return "Changed " + changed.length + " file(s): " + changed.join(", ");`;

const TOTALS = `const { columns, rows } = await tools[input.area + "read_table"]({ path: input.path });
const tidy = (number) => Number(number.toPrecision(12));
const numbers = (list, column) => list.map((row) => row[column]).filter((value) => typeof value === "number");
const sum = (list, column) => tidy(numbers(list, column).reduce((a, b) => a + b, 0));
const amounts = columns.filter((column) => numbers(rows, column).length > rows.length / 2);
const lines = [rows.length + " rows."];
for (const column of amounts) {
  const all = numbers(rows, column).sort((a, b) => a - b);
  const average = tidy(Math.round((sum(rows, column) / all.length) * 100) / 100);
  lines.push(column + ": total " + sum(rows, column) + ", average " + average + ", least " + all[0] + ", most " + all.at(-1));
}
for (const kind of columns.filter((column) => !amounts.includes(column))) {
  const groups = Map.groupBy(rows, (row) => row[kind]);
  if (groups.size > 12 || groups.size === rows.length) continue;
  for (const [value, list] of groups)
    lines.push(kind + " " + value + ": " + [list.length + " rows", ...amounts.map((column) => column + " total " + sum(list, column))].join(", "));
}
return lines.join("\\n");`;

const SHORTCUTS: Shortcut[] = [
  {
    name: "move_files",
    description: "Move the files of a folder that fit a pattern, such as *.odt or note*, *.gif.",
    arguments: ["folder", "pattern", "to_folder"],
    changes: true,
    through: "change_files",
    input: transfer("move"),
  },
  {
    name: "copy_files",
    description: "Make copies of them, and keep the originals.",
    arguments: ["folder", "pattern", "to_folder"],
    changes: true,
    through: "change_files",
    input: transfer("copy"),
  },
  {
    name: "delete_files",
    description: "Delete the files of a folder that fit a pattern.",
    arguments: ["folder", "pattern"],
    changes: true,
    through: "change_files",
    input: ({ folder, pattern }) => ({ changes: [{ action: "delete", path: folder, glob: globOf(pattern) }] }),
  },
  {
    name: "rename_files",
    description: "Replace a part of the names of a folder's files.",
    arguments: ["folder", "old_text", "new_text"],
    changes: true,
    through: "run_script",
    input: script(RENAME),
  },
  {
    name: "replace_in_files",
    description: "Replace a text inside all files of a folder.",
    arguments: ["folder", "old_text", "new_text"],
    changes: true,
    through: "run_script",
    input: script(REPLACE),
  },
  {
    name: "total_table",
    description: "Add up a CSV or workbook: totals, averages and counts, also by category.",
    arguments: ["path"],
    through: "run_script",
    input: script(TOTALS),
  },
  {
    name: "calculate",
    description: "Work out a sum, such as 12.5 * 4 + 3.",
    arguments: ["expression"],
    through: "run_script",
    input: ({ expression }) => ({ code: `return Number((${expression}).toPrecision(12));` }),
  },
];

/** The real tools, and after the main ones the shortcuts that can work. */
export function withShortcuts(tools: OfferedTool[]): OfferedTool[] {
  const isOffered = (name: string): boolean => tools.some((tool) => tool.name === name);
  const added = SHORTCUTS.filter(({ name, through }) => isOffered(through) && !isOffered(name)).map((shortcut) => {
    const { name, description, changes, arguments: required } = shortcut;
    const properties = Object.fromEntries(required.map((each) => [each, { type: "string" }]));
    return { name, description, changes, parameters: { type: "object", properties, required } };
  });
  return [...tools, ...added];
}

/** The real call that a shortcut stands for, or nothing if this is a real tool's. */
export function realCall({ name, input }: Call, tools: OfferedTool[], area: string): Call | undefined {
  const shortcut = tools.some((tool) => tool.name === name) ? undefined : SHORTCUTS.find((each) => each.name === name);
  if (!shortcut) return undefined;
  const { through } = shortcut;
  return { name: through === "run_script" ? through : area + through, input: shortcut.input(input as Words, area) };
}
