import { clip } from "@lyra/platform";
import { type AndroidShell, LyraError, say } from "@lyra/tool-schemas";

const NUMBERS = "event_id:begin:end:allDay";
const ROW = /^Row: \d+ event_id=\d+, begin=(-?\d+), end=(-?\d+), allDay=(\d)/gm;

/** One occurrence of an event. Times are epoch milliseconds. */
export interface Instance {
  begin: number;
  end: number;
  allDay: boolean;
  title: string;
  location?: string;
}

/**
 * Android prints values unescaped, so an invitation's title can hold what looks like a row. The rows are therefore
 * taken from a query with no text in it, and each text from a query of its own, cut where those rows start.
 */
export async function readInstances(
  shell: AndroidShell,
  from: number,
  to: number,
  signal: AbortSignal,
): Promise<Instance[]> {
  async function query(projection: string): Promise<string> {
    const uri = `content://com.android.calendar/instances/when/${from}/${to}`;
    const script = `content query --uri ${uri} --projection ${projection} --sort 'begin ASC, event_id ASC'`;
    const { stdout, stderr } = await shell.run(script, { seconds: 25, signal });
    const printed = new TextDecoder().decode(stdout);
    if (/^(Row: |No result found)/.test(printed)) return `\n${printed}`;
    // It exits with 0 when it fails.
    const said = `${stderr}${printed}`.trim();
    if (/Permission Denial|SecurityException/.test(said)) {
      const next = "This phone does not give it to Shizuku. Read the calendar app's screen instead.";
      throw new LyraError("unavailable", `Android's shell lacks READ_CALENDAR. ${next}`);
    }
    const next = "Check that a calendar app is installed, and try again.";
    throw new LyraError("failed", `The calendar gave no list (${clip(said, 200) || "an empty answer"}). ${next}`);
  }

  const rows = [...(await query(NUMBERS)).matchAll(ROW)];
  if (rows.length === 0) return [];

  async function column(name: string): Promise<(string | undefined)[]> {
    const printed = await query(`${NUMBERS}:${name}`);
    let at = 0;
    const places = rows.map(([row]) => {
      const head = `\n${row}, ${name}=`;
      const start = at < 0 ? -1 : printed.indexOf(head, at);
      at = start < 0 ? -1 : start + head.length;
      return { start, value: at };
    });
    if (at < 0) return [];
    return places.map(({ value }, index) =>
      printed
        .slice(value, places[index + 1]?.start)
        .replace(/^NULL$/m, "")
        .trim(),
    );
  }

  const [titles, locations] = [await column("title"), await column("eventLocation")];
  if (titles.length === 0) throw new LyraError("conflict", say`The calendar changed while it was read. Try again.`);
  return rows.map(([, begin, end, allDay], index) => ({
    begin: Number(begin),
    end: Number(end),
    allDay: allDay === "1",
    title: titles[index] ?? "",
    location: locations[index],
  }));
}
