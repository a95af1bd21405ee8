// Tools that only a small model sees. It cannot loop, count or nest arguments, so each does a whole job from a few
// words, as one call of a real tool. That call is what the gate shows, logs and stores.
import type { Action } from "./choose-files.ts";
import type { OfferedTool } from "./prompt.ts";

export interface Call {
  name: string;
  input: Record<string, unknown>;
}

type Words = Call["input"];

interface Shortcut extends Pick<OfferedTool, "name" | "description" | "changes"> {
  /** All are text, and all are needed. */
  arguments: string[];
  /** What `change_files` does to the files that the request means. */
  action?: Action;
  /** Or else the arguments of `run_script`. `area` starts the name of a tool for the place where the files are. */
  script?(words: Words, area: string): Call["input"];
}

/** The words reach the script as its input. One that finds nothing to do returns a `problem`. */
const script =
  (code: string): Shortcut["script"] =>
  (words, area) => ({ code, input: { ...words, area } });

const FILES = `const { folder, area } = input;
const { entries } = await tools[area + "list_directory"]({ path: folder });
const names = entries.filter((entry) => entry.kind === "file" && !entry.name.startsWith(".")).map((entry) => entry.name);`;

// Where some name has the part as a whole word or as its ending, it is not replaced inside longer words.
const RENAME = `${FILES}
const { old_name_part, new_name_part } = input;
const joins = (pair) => /^([a-z]{2}|\\d{2})$/i.test(pair);
function wholeAt(name) {
  for (let at = name.indexOf(old_name_part); at >= 0 && at < name.length; at = name.indexOf(old_name_part, at + 1)) {
    const end = at + old_name_part.length;
    const isInside = joins(name.slice(Math.max(0, at - 1), at + 1)) || joins(name.slice(end - 1, end + 1));
    if (/^\\.\\w+$/.test(old_name_part) ? end === name.length : !isInside) return at;
  }
  return -1;
}
const placeIn = names.some((name) => wholeAt(name) >= 0) ? wholeAt : (name) => name.indexOf(old_name_part);
const isDone = (name) => new_name_part.includes(old_name_part) && name.includes(new_name_part);
const renamed = (name) => name.slice(0, placeIn(name)) + new_name_part + name.slice(placeIn(name) + old_name_part.length);
const chosen = names.filter((name) => placeIn(name) >= 0 && !isDone(name));
if (chosen.length === 0) return { problem: "No file has " + old_name_part + " in its name, so none was renamed." };
for (const name of chosen)
  await tools[area + "rename_move"]({ from: folder + "/" + name, to: folder + "/" + renamed(name) });
return "Renamed " + chosen.length + " file(s).";`;

const REPLACE = `${FILES}
const { old_text, new_text } = input;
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
if (changed.length === 0) return { problem: "No text file there holds " + old_text + ", so none was changed." };
return "Changed " + changed.length + " file(s): " + changed.join(", ");`;

const TOTALS = `const { columns, rows } = await tools[input.area + "read_table"]({ path: input.path });
const tidy = (number) => Number(number.toPrecision(12));
const numbers = (list, column) => list.map((row) => row[column]).filter((value) => typeof value === "number");
const sum = (list, column) => tidy(numbers(list, column).reduce((a, b) => a + b, 0));
const amounts = columns.filter((column) => numbers(rows, column).length > rows.length / 2);
if (amounts.length === 0)
  return "Add up the numbers in these lines with calculate:\\n" + [columns, ...rows.slice(0, 50).map(Object.values)].map((row) => row.join(" ")).join("\\n");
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
    description: "Move those files of a folder that the user means.",
    arguments: ["folder", "to_folder"],
    changes: true,
    action: "move",
  },
  {
    name: "copy_files",
    description: "Make copies of them, and keep the originals.",
    arguments: ["folder", "to_folder"],
    changes: true,
    action: "copy",
  },
  {
    name: "delete_files",
    description: "Delete those files of a folder that the user means.",
    arguments: ["folder"],
    changes: true,
    action: "delete",
  },
  {
    name: "rename_files",
    description: "Give many files new names, by replacing a part of each name.",
    arguments: ["folder", "old_name_part", "new_name_part"],
    changes: true,
    script: script(RENAME),
  },
  {
    name: "replace_in_files",
    description: "Change a word or a text inside all the files of a folder.",
    arguments: ["folder", "old_text", "new_text"],
    changes: true,
    script: script(REPLACE),
  },
  {
    name: "total_table",
    description: "Add up a CSV or workbook: totals, averages and counts, also by category.",
    arguments: ["path"],
    script: script(TOTALS),
  },
  {
    name: "calculate",
    description: "Work out a sum, such as 12.5 * 4 + 3.",
    arguments: ["expression"],
    script: ({ expression }) => ({ code: `return Number((${expression}).toPrecision(12));` }),
  },
];

/** The real tools, and after the main ones the shortcuts that can work. */
export function withShortcuts(tools: OfferedTool[]): OfferedTool[] {
  const isOffered = (name: string): boolean => tools.some((tool) => tool.name === name);
  const added = SHORTCUTS.filter(({ action }) => isOffered(action ? "change_files" : "run_script")).map((shortcut) => {
    const { name, description, changes, arguments: required } = shortcut;
    const properties = Object.fromEntries(required.map((each) => [each, { type: "string" }]));
    return { name, description, changes, parameters: { type: "object", properties, required } };
  });
  return [...tools.filter(({ name }) => !shortcutNamed(name)), ...added];
}

export const shortcutNamed = (name: string): Shortcut | undefined => SHORTCUTS.find((each) => each.name === name);
