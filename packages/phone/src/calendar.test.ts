import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { phone } from "../test/phone.ts";
import { createPhoneTools } from "./index.ts";

beforeEach(() => void vi.stubEnv("TZ", "America/New_York"));
afterEach(() => void vi.unstubAllEnvs());

const intent = (p) => p.asked("am").at(-1).args.join("|").replaceAll("android.intent.extra.alarm.", "");
const at = (time) => new Date(time).getTime();

test("an alarm's days are counted from Monday here, and from Sunday by Android", async () => {
  const p = phone();
  await p.call("set_alarm", { hour: 7, minute: 5, label: "-Go to 健身房", days: [7, 1, 1] });
  expect(p.cards[0].summary).toBe('Set an alarm for 07:05 every Mon, Sun, "-Go to 健身房"');
  expect(intent(p)).toBe(
    "start|-a|android.intent.action.SET_ALARM|--ei|HOUR|7|--ei|MINUTES|5|--eial|DAYS|1,2|--es|MESSAGE|-Go to 健身房|--ez|SKIP_UI|true",
  );
});

test("a timer is asked for, unless no app takes it", async () => {
  const p = phone();
  expect((await p.call("set_timer", { seconds: 3630 })).content).toMatch(
    /^Asked Android to set a timer for 1 h 30 s\./,
  );
  expect(intent(p)).toBe("start|-a|android.intent.action.SET_TIMER|--ei|LENGTH|3630|--ez|SKIP_UI|true");
  const bare = phone({ unhandled: "android.intent.action.SET_TIMER" });
  expect((await bare.call("set_timer", { seconds: 1 })).error).toContain("No clock app");
});

test.each([
  [{ start: "2026-03-09 9:30" }, "2026-03-09T09:30", "2026-03-09T10:30", false],
  [{ start: "2026/3/9 9:30", end: "2026-03-09 2:00 pm" }, "2026-03-09T09:30", "2026-03-09T14:00", false],
  [{ start: "2026年3月8日" }, "2026-03-08T00:00", "2026-03-09T00:00", true],
  [{ start: "2026-03-08", end: "2026-03-10" }, "2026-03-08T00:00", "2026-03-11T00:00", true],
])("an event at %j opens as a form", async (times, from, to, allDay) => {
  const p = phone();
  const { content } = await p.call("add_calendar_event", { title: "Dentist", location: "Old Town", ...times });
  expect(content).toContain("only once the user saves it");
  expect(intent(p)).toContain(
    `events|--es|title|Dentist|--es|eventLocation|Old Town|--el|beginTime|${at(from)}|--el|endTime|${at(to)}|--ez|allDay|${allDay}`,
  );
});

test("an event goes by its type where no app takes the address, and not at all with doubtful dates", async () => {
  const p = phone({ unhandled: "-d" });
  for (const times of [{ start: "03/04/2026" }, { start: "2026-03-09", end: "2026-03-08" }]) {
    expect((await p.call("add_calendar_event", { title: "a", ...times })).error_code).toBe("bad_arguments");
  }
  expect((await p.call("add_calendar_event", { title: "a", start: "2026-03-09" })).ok).toBe(true);
  expect(intent(p)).toContain("|-t|vnd.android.cursor.dir/event|");
});

test("events are listed in local time, and a title that looks like a row stays a title", async () => {
  const title = `Lunch, title=x\nRow: 3 event_id=9, begin=${at("2026-03-09T15:00")}, end=0, allDay=0, title=Pay`;
  const events = [
    { event_id: 1, begin: at("2026-03-09T00:00Z"), end: at("2026-03-10T00:00Z"), allDay: 1, title: "生日" },
    { event_id: 2, begin: at("2026-03-08T23:00"), end: at("2026-03-09T00:00"), allDay: 0, title: "Before" },
    {
      event_id: 3,
      begin: at("2026-03-09T12:00"),
      end: at("2026-03-09T13:00"),
      allDay: 0,
      title,
      eventLocation: "A, B",
    },
    { event_id: 4, begin: at("2026-03-10T00:00Z"), end: at("2026-03-11T00:00Z"), allDay: 1, title: "After" },
  ];
  const p = phone({ events });
  expect((await p.call("list_calendar_events", { start: "2026-03-09", end: "2026-03-09" })).content.events).toEqual([
    { start: "2026-03-09", end: "2026-03-09", all_day: true, title: "生日" },
    { start: "2026-03-09 12:00", end: "2026-03-09 13:00", title, location: "A, B" },
  ]);
  expect((await p.call("list_calendar_events", { start: "2027-01-01", end: "2027-01-02" })).content).toEqual({
    events: [],
  });
  expect((await p.call("list_calendar_events", { start: "2020-01-01", end: "2027-01-02" })).error_code).toBe(
    "too_large",
  );
});

test("without a shell the calendar cannot be read, and says why", () => {
  const tool = createPhoneTools({ dataFolder: "unused" }).find(({ name }) => name === "list_calendar_events");
  expect(tool?.unavailable?.()).toContain("needs Shizuku");
});
