import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PATIENTLY, phone } from "../test/phone.ts";

const ASKED = /^Asked Android/;
const NUMBER = "5550100";
const DAY = "2026-03-08";

// Tool, arguments, its program, the permission that is denied, what an empty reply gives, and the code for a hang.
// Some of these programs check no permission today, and are held to the same refusal in case they come to.
// biome-ignore format: one row a line reads as a table
const TOOLS: [string, object, string, string, string | RegExp, string][] = [
  ["list_sms", {}, "sms-list", "READ_SMS", "failed", "timeout"],
  ["send_sms", { to: NUMBER, text: "hi" }, "sms-send", "SEND_SMS", ASKED, "outcome_unknown"],
  ["search_contacts", {}, "contact-list", "READ_CONTACTS", "failed", "timeout"],
  ["list_calls", {}, "call-log", "READ_CALL_LOG", "failed", "timeout"],
  ["start_call", { number: NUMBER }, "telephony-call", "CALL_PHONE", ASKED, "outcome_unknown"],
  ["list_notifications", {}, "notification-list", "BIND_NOTIFICATION_LISTENER_SERVICE", "failed", "unavailable"],
  ["notify", { title: "a", text: "b" }, "notification", "POST_NOTIFICATIONS", ASKED, "timeout"],
  ["read_clipboard", {}, "clipboard-get", "READ_CLIPBOARD", /empty, or Android hides it/, "timeout"],
  ["write_clipboard", { text: "a" }, "clipboard-set", "WRITE_CLIPBOARD", ASKED, "timeout"],
  ["take_photo", { path: "new/a.jpg" }, "camera-photo", "CAMERA", "failed", "timeout"],
  ["global_take_photo", { path: "Lyra/new/a.jpg" }, "camera-photo", "CAMERA", "failed", "timeout"],
  ["record_audio", { path: "new/a.m4a", seconds: 1 }, "microphone-record", "RECORD_AUDIO", "failed", "timeout"],
  ["global_record_audio", { path: "Lyra/new/a.m4a", seconds: 1 }, "microphone-record", "RECORD_AUDIO", "failed", "timeout"],
  ["speak", { text: "a" }, "tts-speak", "MODIFY_AUDIO_SETTINGS", ASKED, "timeout"],
  ["share", { text: "a" }, "share", "READ_EXTERNAL_STORAGE", ASKED, "timeout"],
  ["global_share", { path: "Lyra/my notes.txt" }, "share", "READ_EXTERNAL_STORAGE", ASKED, "timeout"],
  ["set_alarm", { hour: 7, minute: 0 }, "am", "SET_ALARM", ASKED, "timeout"],
  ["set_timer", { seconds: 5 }, "am", "SET_ALARM", ASKED, "timeout"],
  ["list_calendar_events", { start: DAY, end: DAY }, "content", "READ_CALENDAR", "failed", "timeout"],
  ["add_calendar_event", { title: "a", start: DAY }, "am", "WRITE_CALENDAR", ASKED, "timeout"],
  ["set_device", { volume: 50 }, "volume", "ACCESS_NOTIFICATION_POLICY", "failed", "timeout"],
];

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0) && !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("the table has every tool", () => {
  const names = phone()
    .tools()
    .map(({ name }) => name);
  expect(TOOLS.map(([name]) => name).sort()).toEqual(names.sort());
});

describe.each(TOOLS)("%s", (tool, args, program, permission, empty, hung) => {
  const leftBehind = (p) => [...fs.readdirSync(p.at("tmp")), ...fs.readdirSync(p.at("storage/Lyra"))];

  test("names a denied permission", async () => {
    const p = phone({ faults: { [program]: [permission] } });
    expect(await p.call(tool, args)).toMatchObject({
      error_code: "unavailable",
      error: expect.stringContaining(permission),
    });
    expect(leftBehind(p)).toEqual(["my notes.txt"]);
  });

  test("claims nothing from an empty reply", async () => {
    const p = phone({ faults: { [program]: "empty" } });
    const { error_code, content } = await p.call(tool, args);
    expect(error_code ?? content.note ?? content).toMatch(empty);
    expect(leftBehind(p)).toEqual(["my notes.txt"]);
  });

  test("ends a hang, and does not try again", async () => {
    const p = phone({ faults: { [program]: "hang" } });
    const hanging = () => p.asked(program).filter(({ child }) => child);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const result = p.call(tool, args);
    while (hanging().length === 0) await sleep(20);
    vi.advanceTimersByTime(30_000);
    expect((await result).error_code).toBe(hung);
    vi.useRealTimers();
    expect([hanging().length, leftBehind(p)]).toEqual([1, ["my notes.txt"]]);
    await expect.poll(() => isRunning(hanging()[0].child), PATIENTLY).toBe(false);
  });
});

test("several permissions are named as Android's settings name them", async () => {
  const { error } = await phone({ faults: { "sms-list": ["READ_SMS", "READ_CONTACTS"] } }).call("list_sms");
  expect(error).toMatch(/lacks READ_SMS and READ_CONTACTS.*Allow SMS and Contacts.*restricted settings/);
});

test("an answer that is cut off is a failure, and none of it is shown", async () => {
  const result = await phone({ sms: [{ body: "code 4471" }, {}], faults: { "sms-list": "cut" } }).call("list_sms");
  expect([result.error_code, JSON.stringify(result).includes("4471")]).toEqual(["failed", false]);
});

test("a missing package or app is told apart, and nothing is sent", async () => {
  const p = phone();
  fs.rmSync(p.at("bin/termux-call-log"));
  expect((await p.call("list_calls")).error).toContain("pkg install termux-api");
  fs.writeFileSync(p.at("bin/pm"), "#!/bin/sh\nexit 1", { mode: 0o755 });
  expect((await p.call("send_sms", { to: NUMBER, text: "hi" })).error).toContain("app is not installed");
  expect(p.asked("sms-send")).toEqual([]);
});
