// The run that gets killed: its calls, and what the workspace holds after each.
import fs from "node:fs";
import path from "node:path";

/** Each file's text, by its path. */
export type Files = Record<string, string>;

// Several disk blocks long, yet short enough that the events which time the kills are not held up in their pipe.
const long = (word: string): string => `${word} first\n${`${word} and more of it\n`.repeat(1000)}`;

const photosIn = (folder: string, gone = false): Files =>
  Object.fromEntries(
    Array.from({ length: 150 }, (_, at) => [`${folder}/${at}.jpg`, gone ? undefined : `${at}`]),
  ) as Files;

/** A plain tar of short texts, which is itself text. */
function tarOf(files: Files): string {
  const blocks = Object.entries(files).map(([name, text]) => {
    const size = text.length.toString(8).padStart(11, "0");
    const start = `${name.padEnd(100, "\0")}0000644\0${"\0".repeat(16)}${size}\0${"0".repeat(11)}\0`;
    const rest = `${"0".padEnd(101, "\0")}ustar\x0000`.padEnd(356, "\0");
    const sum = Buffer.from(`${start}${" ".repeat(8)}${rest}`).reduce((all, byte) => all + byte, 0);
    return `${start}${sum.toString(8).padStart(6, "0")}\0 ${rest}${text.padEnd(512, "\0")}`;
  });
  return blocks.join("") + "\0".repeat(1024);
}

const START: Files = {
  "trip.tar": tarOf(photosIn("day")),
  "notes.txt": "Buy milk\r\nCall Mei\r\n",
  "long.txt": long("Old"),
  "log.txt": "Monday\n",
  "draft.txt": "A draft\n",
  ...photosIn("in"),
};

const STEPS: [tool: string, args: object, change: Record<string, string | undefined>][] = [
  [
    "edit_file",
    { path: "notes.txt", old_content: "milk", new_content: "tea" },
    { "notes.txt": "Buy tea\r\nCall Mei\r\n" },
  ],
  ["write_file", { path: "long.txt", content: long("New") }, { "long.txt": long("New") }],
  ["append_file", { path: "log.txt", content: "Tuesday\n" }, { "log.txt": "Monday\nTuesday\n" }],
  ["write_file", { path: "trip/day/plan.txt", content: "Pack\n" }, { "trip/day/plan.txt": "Pack\n" }],
  ["copy_file", { from: "long.txt", to: "copy.txt" }, { "copy.txt": long("New") }],
  ["rename_move", { from: "draft.txt", to: "final.txt" }, { "draft.txt": undefined, "final.txt": "A draft\n" }],
  [
    "edit_file",
    { path: "copy.txt", old_content: "first", new_content: "again" },
    { "copy.txt": long("New").replace("first", "again") },
  ],
  ["delete_file_or_folder", { path: "long.txt" }, { "long.txt": undefined }],
  [
    "change_files",
    {
      changes: [
        { action: "move", from: "in", glob: "*", to: "sorted/{ext}/" },
        { action: "edit", path: "log.txt", old_content: "Monday", new_content: "Sunday" },
        { action: "delete", path: "trip" },
      ],
    },
    {
      ...photosIn("in", true),
      ...photosIn("sorted/jpg"),
      "log.txt": "Sunday\nTuesday\n",
      "trip/day/plan.txt": undefined,
    },
  ],
  [
    "run_command",
    { command: "mv sorted album && echo Signed >> final.txt && rm copy.txt" },
    {
      ...photosIn("sorted/jpg", true),
      ...photosIn("album/jpg"),
      "final.txt": "A draft\nSigned\n",
      "copy.txt": undefined,
    },
  ],
  ["extract_archive", { path: "trip.tar", to: "unpacked" }, photosIn("unpacked/day")],
  [
    "run_script",
    {
      code: `await tools.change_files({ changes: [{ action: "move", from: "album/jpg", glob: "*", to: "best/" }] });
        const { entries } = await tools.list_directory({ path: "best" });
        await tools.append_file({ path: "log.txt", content: entries.length + " photos\\n" });
        await tools.delete_file_or_folder({ path: "final.txt" });`,
    },
    {
      ...photosIn("album/jpg", true),
      ...photosIn("best"),
      "log.txt": "Sunday\nTuesday\n150 photos\n",
      "final.txt": undefined,
    },
  ],
];

export const CALLS = STEPS.map(([tool, args]): [string, object] => [tool, args]);

/** These take many steps, so a kill can leave them half done, until one undo. */
export const MANY_STEPS = ["change_files", "run_command", "extract_archive", "run_script"];

/** The workspace at the start, and then after each call. */
export const STATES: Files[] = [START];
for (const [, , change] of STEPS) {
  const entries = Object.entries({ ...STATES.at(-1), ...change });
  STATES.push(Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined)));
}

/** What a folder holds, with the temporary files of Lyra's writes counted apart. */
export function filesIn(folder: string): { files: Files; temporary: number } {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  const lasting = names.filter((name) => !name.includes(".lyra-"));
  const texts = lasting
    .filter((name) => fs.statSync(path.join(folder, name)).isFile())
    .map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]);
  return { files: Object.fromEntries(texts), temporary: names.length - lasting.length };
}
