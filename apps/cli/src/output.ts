import { escapeControls, formatLocalTime } from "@lyra/platform";

function asLine(text: string): string {
  return text.split("\r\n").map(escapeControls).join("\r\n") + (text.endsWith("\n") ? "" : "\n");
}

/** Writes a line of the command's result. Control characters are made visible, whoever wrote them. */
export function print(text: string): void {
  process.stdout.write(asLine(text));
}

/** As `print`, on standard error: for what is said about the result, and is no part of it. */
export function note(text: string): void {
  process.stderr.write(asLine(text));
}

/** As `note`, with its lines broken between words on a terminal. */
export async function noteWrapped(text: string): Promise<void> {
  const { columns } = process.stderr;
  if (!columns) return note(text);
  const { visible, wrap } = await import("./terminal/layout.ts");
  note(wrap(visible(text), columns).join("\n"));
}

// JSON leaves these as they are, yet a terminal obeys them and some readers split lines at them.
const UNSAFE_IN_JSON = /[\u007F-\u009F\u2028-\u202E\u2066-\u2069]/g;

export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value).replace(UNSAFE_IN_JSON, escaped)}\n`);
}

/** Waits for a slow reader, so that what is not yet read does not pile up. */
export async function printEach<Item>(items: Iterable<Item>, write: (item: Item) => void): Promise<void> {
  for (const item of items) {
    write(item);
    if (process.stdout.writableNeedDrain) await flush();
  }
}

/** Prints each item as a line of JSON, or else as a row of a table that fits the terminal. */
export async function printList<Item>(
  items: Iterable<Item>,
  { json, row, empty }: { json?: boolean; row(item: Item): string[]; empty: string },
): Promise<void> {
  if (json) return printEach(items, printJson);
  const rows = Array.from(items, row);
  if (rows.length === 0) return note(empty);
  const { table } = await import("./table.ts");
  print(table(rows, process.stdout.columns || Number.POSITIVE_INFINITY));
}

/** Waits until all that was written has left the process. A pipe takes only so much at once. */
export async function flush(): Promise<void> {
  const waiting = [process.stdout, process.stderr].filter((stream) => stream.writableLength > 0);
  await Promise.all(waiting.map((stream) => new Promise((resolve) => stream.write("", resolve))));
}

/** An ISO time as the person's clock shows it, to the minute. */
export function localTime(time: string): string {
  return formatLocalTime(new Date(time));
}
