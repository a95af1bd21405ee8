import { expect, test } from "vitest";
import { PATIENTLY, phone } from "../test/phone.ts";

const contacts = [
  { name: "Mei Lin", number: "+1 555-0172" },
  { name: "José Ortiz", number: "07700 900123" },
  { name: "王芳", number: "138 0013 8000" },
];
const sms = (body, more = {}) => ({
  type: "inbox",
  read: true,
  address: "+15550100",
  received: "2026-03-01 09:00:00",
  body,
  ...more,
});
const texts = ({ content }) => content.messages.map(({ text }) => text);

test("messages come newest first in plain fields, as private data, after a yes", async () => {
  const p = phone({
    sms: [sms("Hi", { sender: "Mei Lin", read: false }), sms("Hello", { type: "sent", sender: "You" })],
  });
  expect((await p.call("list_sms", {}, { approve: () => false })).error_code).toBe("rejected");
  expect(p.asked("sms-list")).toEqual([]);
  const state = {};
  const common = { time: "2026-03-01 09:00:00", number: "+15550100" };
  expect((await p.call("list_sms", {}, { state })).content).toEqual({
    messages: [
      { ...common, folder: "sent", text: "Hello" },
      { ...common, folder: "inbox", name: "Mei Lin", unread: true, text: "Hi" },
    ],
  });
  expect(state).toMatchObject({ privateData: true });
});

test("messages are paged, and searched far back by words, number or sender", async () => {
  const old = [sms("验证码 4471", { address: "138-0013-8000" }), sms("Your PARCEL's 100% here", { address: "DHL" })];
  const p = phone({ sms: [...old, ...Array.from({ length: 1500 }, (_, at) => sms(`note ${at}`))] });
  const page = await p.call("list_sms", { limit: 2, offset: 1 });
  expect([texts(page), page.content.next_offset]).toEqual([["note 1498", "note 1497"], 3]);
  expect((await p.call("list_sms", { offset: 1501 })).content).toEqual({ messages: [expect.anything()] });
  expect(texts(await p.call("list_sms", { query: "100% parcel's" }))).toEqual([old[1].body]);
  expect(texts(await p.call("list_sms", { number: "+86 13800138000" }))).toEqual([old[0].body]);
  expect(texts(await p.call("list_sms", { number: "dhl" }))).toEqual([old[1].body]);
});

test("a script gets whole lists, or as many as it asks for", async () => {
  const many = (make) => Array.from({ length: 250 }, (_, at) => make(at));
  const p = phone({
    sms: many(() => sms("x".repeat(4100))),
    contacts: many((at) => ({ name: `Person ${at}`, number: `${at}` })),
  });
  const inScript = (tool, args = {}) => p.call(tool, args, { draft: {} });
  expect(texts(await inScript("list_sms")).map(({ length }) => length)).toEqual(many(() => 4100));
  expect((await inScript("list_sms", { limit: 3 })).content).toMatchObject({ messages: { length: 3 }, next_offset: 3 });
  expect((await inScript("search_contacts")).content.contacts).toHaveLength(250);
});

test("a result that is cut says where to go on, or how far it looked", async () => {
  const long = await phone({ sms: Array(20).fill(sms("x".repeat(3000))) }).call("list_sms");
  expect([long.content.messages.length, long.content.next_offset]).toEqual([7, 7]);
  const far = await phone({ sms: [sms("needle"), ...Array(20_000).fill({})] }).call("list_sms", { query: "needle" });
  expect(far.content).toEqual({ messages: [], note: "Only the newest 20000 messages were searched." });
});

test("a message goes once as written, and its card has the name and the whole text", async () => {
  const p = phone({ contacts });
  const text = `-n C:\\new $(date) 好\n${"long ".repeat(300)}end`;
  const { content } = await p.call("send_sms", { to: "\u202A＋1 555‑0172\u202C", text });
  expect(p.asked("sms-send")).toMatchObject([{ args: ["-n", "+15550172"], input: text }]);
  expect(p.cards).toMatchObject([{ risk: "destructive", preview: { text: `To: +15550172 (Mei Lin)\n\n${text}` } }]);
  expect(content).toMatch(/^Asked Android/);
  expect(content).not.toContain("Mei");
});

test.each([
  ["+447700900123", { contacts }, "José Ortiz, saved as 07700 900123"],
  ["+4415550172", { contacts }, "no contact found"],
  ["0172", { contacts }, "no contact found"],
  ["5550172", { faults: { "contact-list": ["READ_CONTACTS"] } }, "contacts could not be read"],
])("a call to %s is shown for what is known of it", async (number, state, shown) => {
  const p = phone(state);
  await p.call("start_call", { number });
  expect(p.cards).toMatchObject([{ risk: "destructive", summary: `Call ${number} (${shown})` }]);
  expect(p.asked("telephony-call")).toMatchObject([{ args: [number] }]);
});

test.each(["*21*5550100#", "5550100,5550101", "Mei", "", "1+1", "555 --es a b"])("%j is no number", async (number) => {
  const p = phone();
  const results = [await p.call("start_call", { number }), await p.call("send_sms", { to: number, text: "a" })];
  expect([...results.map(({ error_code }) => error_code), p.cards]).toEqual(["bad_arguments", "bad_arguments", []]);
});

test("a send that is cancelled midway may still go out", async () => {
  const p = phone({ faults: { "sms-send": "hang" } });
  const stop = new AbortController();
  const result = p.call("send_sms", { to: "5550100", text: "a" }, { signal: stop.signal });
  await expect.poll(() => p.asked("sms-send"), PATIENTLY).toHaveLength(1);
  stop.abort();
  expect((await result).error_code).toBe("outcome_unknown");
});

test.each([
  ["LIN mei", "Mei Lin"],
  ["jose", "José Ortiz"],
  ["芳", "王芳"],
  ["(555) 0172", "Mei Lin"],
])("contacts: %s finds %s", async (query, name) => {
  expect((await phone({ contacts }).call("search_contacts", { query })).content).toMatchObject({
    total: 1,
    contacts: [{ name }],
  });
});

test("a long list of contacts owns up to its cut", async () => {
  const { content } = await phone({ contacts: Array(150).fill(contacts[0]) }).call("search_contacts");
  expect([content.total, content.contacts.length, content.note]).toEqual([150, 100, expect.stringContaining("Cut")]);
});

test("calls come newest first, with their length in seconds", async () => {
  const calls = [
    { name: "Omar", phone_number: "1", type: "INCOMING", date: "2026-03-01 09:00:00", duration: "00:05" },
    { name: "Mei Lin", phone_number: "2", type: "OUTGOING", date: "2026-03-02 09:00:00", duration: "01:02:03" },
    { name: "UNKNOWN_CALLER", phone_number: "3", type: "MISSED", date: "2026-03-03 09:00:00", duration: "00:00" },
  ];
  expect((await phone({ calls }).call("list_calls", { limit: 2 })).content).toEqual({
    calls: [
      { time: "2026-03-03 09:00:00", kind: "missed", number: "3", seconds: 0 },
      { time: "2026-03-02 09:00:00", kind: "outgoing", number: "2", name: "Mei Lin", seconds: 3723 },
    ],
  });
});
