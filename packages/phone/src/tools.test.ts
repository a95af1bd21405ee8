import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { PATIENTLY, phone } from "../test/phone.ts";
import { scanMedia, tryPermissions } from "./index.ts";

test("notifications come newest first, without the blank ones", async () => {
  const notifications = [
    { packageName: "com.mail", title: "2 new", content: "A", lines: ["A", "B"], when: "2026-03-01 09:00:00" },
    { packageName: "android", title: "", content: "", when: "2026-03-01 09:30:00" },
    { packageName: "com.chat", title: "Mei", content: "你好", when: "2026-03-01 10:00:00" },
  ];
  expect((await phone({ notifications }).call("list_notifications")).content.notifications).toEqual([
    { time: "2026-03-01 10:00:00", app: "com.chat", title: "Mei", text: "你好" },
    { time: "2026-03-01 09:00:00", app: "com.mail", title: "2 new", text: "A\nB" },
  ]);
});

test("notify asks nobody, and is limited across processes", async () => {
  const p = phone();
  vi.setSystemTime(Date.now());
  onTestFinished(() => void vi.useRealTimers());
  const notify = async () => (await p.call("notify", { title: "Done", text: "a\nb" })).error_code;
  for (let count = 0; count < 5; count++) expect(await notify()).toBeUndefined();
  expect([await notify(), p.cards, p.asked("notification").length]).toEqual(["blocked", [], 5]);
  expect(p.asked("notification")[0].args.join("|")).toContain("--title|Done|--content|a b");
  vi.setSystemTime(Date.now() + 61_000);
  expect(await notify()).toBeUndefined();
});

test("the clipboard keeps text as it is, also text that looks like an error", async () => {
  const p = phone();
  for (const text of [" -n C:\\new 好\n", '{"error": "mine"}']) {
    await p.call("write_clipboard", { text });
    expect((await p.call("read_clipboard")).content).toEqual({ text });
  }
  await p.call("write_clipboard", { text: "x".repeat(30_000) });
  expect((await p.call("read_clipboard")).content.note).toContain("Cut from 30000");
});

test("a photo lands at a path with spaces, and a failed one keeps the old file", async () => {
  const p = phone();
  const result = await p.call("take_photo", { path: "my pictures/我 1.JPG", camera: "front" });
  expect(result).toMatchObject({ content: { bytes: 6 }, file_changes: [{ path: "my pictures/我 1.JPG" }] });
  expect(p.cards[0]).toMatchObject({ risk: "destructive", summary: expect.stringContaining("front camera") });
  expect((await p.call("take_photo", { path: "my pictures/我 1.JPG", camera: 7 })).error).toContain("No such camera");
  expect(p.read("storage/Lyra/my pictures/我 1.JPG")).toBe("JPEG 1");
  await p.call("global_take_photo", { path: "DCIM/a.jpg" });
  expect(p.read("storage/DCIM/a.jpg")).toBe("JPEG 0");
  expect((await p.call("take_photo", { path: "../a.jpg" })).error_code).toBe("invalid_path");
  expect((await p.call("take_photo", { path: "a.png" })).error_code).toBe("bad_arguments");
});

test("a recording is saved once its file is closed", async () => {
  const p = phone();
  expect((await p.call("record_audio", { path: "a memo.ogg", seconds: 1 })).ok).toBe(true);
  expect([p.read("storage/Lyra/a memo.ogg"), p.state().recording]).toEqual(["opus end", undefined]);
  expect((await p.call("global_record_audio", { path: "Music/a.mp3", seconds: 1 })).error).toContain(".m4a");
});

test("a cancel stops the microphone, but another's recording is left alone", async () => {
  const p = phone();
  const stop = new AbortController();
  const result = p.call("record_audio", { path: "a.m4a", seconds: 600 }, { signal: stop.signal });
  await expect.poll(() => p.asked("microphone-record"), PATIENTLY).toHaveLength(1);
  stop.abort();
  expect([(await result).error_code, p.state().recording]).toEqual(["cancelled", undefined]);
  const busy = phone({ recording: "theirs" });
  expect((await busy.call("record_audio", { path: "a.m4a", seconds: 1 })).error_code).toBe("conflict");
  expect(busy.state().recording).toBe("theirs");
});

test("speech takes its text as input, and a language with no space in it", async () => {
  const p = phone();
  await p.call("speak", { text: "你好\\n", language: "zh-Hans-cn" });
  expect((await p.call("speak", { text: "a", language: "en --es a b" })).error_code).toBe("bad_arguments");
  expect(p.asked("tts-speak")).toMatchObject([{ args: ["-l", "zh", "-n", "CN"], input: "你好\\n" }]);
});

test("share offers text or the file that was shown", async () => {
  const p = phone();
  const file = p.at("storage/Lyra/my notes.txt");
  await p.call("share", { text: "-d a" });
  await p.call("share", { path: "my notes.txt" });
  const approve = () => (fs.writeFileSync(file, "something else"), true);
  expect((await p.call("global_share", { path: "Lyra/my notes.txt" }, { approve })).error_code).toBe("conflict");
  for (const args of [{}, { path: "a", text: "b" }])
    expect((await p.call("share", args)).error_code).toBe("bad_arguments");
  expect(p.asked("share")).toMatchObject([{ args: ["-a", "send"], input: "-d a" }, { args: ["-a", "send", file] }]);
});

test("a volume goes from percent to steps, and is read back", async () => {
  const p = phone();
  expect((await p.call("set_device", { volume: 60, torch: true })).content).toMatchObject({
    volume: 60,
    volume_before: 33,
  });
  await p.call("set_device", { volume: 1, stream: "ring" });
  expect([p.state().levels, p.asked("torch")[0].args]).toEqual([{ music: 9, ring: 1 }, ["on"]]);
  expect((await p.call("set_device", { stream: "ring" })).error_code).toBe("bad_arguments");
  const { content } = await phone({ doNotDisturb: true }).call("set_device", { volume: 0 });
  expect(content).toMatchObject({ volume: 33, note: expect.stringContaining("kept another level") });
  const halfway = await phone({ faults: { torch: ["CAMERA"] } }).call("set_device", { volume: 0, torch: false });
  expect(halfway).toMatchObject({ error_code: "unavailable", content: { volume: 0 } });
});

test("the media scanner gets every path, in calls that fit one argument", async () => {
  const p = phone();
  const paths = Array.from({ length: 3000 }, (_, at) => `/storage/emulated/0/DCIM/相机 胶卷/IMG_${at}.jpg`);
  expect(await scanMedia([...paths, paths[0]], p)).toBe(true);
  const batches = p.asked("media-scan").map(({ args }) => args.slice(1));
  expect(batches.flat()).toEqual(paths);
  expect(Math.max(...batches.map((batch) => Buffer.byteLength(batch.join())))).toBeLessThan(128 * 1024);
  expect(await scanMedia(paths, { env: {} })).toBe(false);
});

test("permissions are tried without using the camera, the microphone or the network", async () => {
  const p = phone({ faults: { "call-log": ["READ_CALL_LOG"], "notification-list": "empty" } });
  const checks = await Array.fromAsync(tryPermissions(p));
  expect(checks.filter(({ state }) => state !== "granted")).toMatchObject([
    { state: "missing", message: expect.stringContaining("Termux > Display over other apps") },
    { state: "missing", message: expect.stringContaining("Allow Call logs") },
    { state: "missing", message: expect.stringContaining('"Notification access"') },
    { state: "untried", name: expect.stringContaining("Camera") },
  ]);
  expect(["camera-photo", "sms-send", "telephony-call"].flatMap(p.asked)).toEqual([]);
  expect(p.asked("microphone-record")).toMatchObject([{ args: ["-i"] }]);

  const bare = phone({ overOtherApps: true });
  fs.rmSync(bare.at("bin/termux-battery-status"));
  expect((await Array.fromAsync(tryPermissions(bare))).map(({ state }) => state)).toEqual(["granted", "untried"]);
});
