#!/usr/bin/env node
// Termux:API's programs, `am` and `content`, by the name that this is called under. Like them, it exits with 0
// whatever the app did, splits some arguments at spaces, and hangs in a child process.
const fs = require("node:fs");
const path = require("node:path");
const { spawn } = require("node:child_process");

const name = path.basename(process.argv[1]).replace("termux-", "");
const args = process.argv.slice(2);
const file = path.join(process.env.PHONE, "state.json");
const state = JSON.parse(fs.readFileSync(file, "utf8"));
const takesText = /sms-send|clipboard-set|tts-speak/.test(name) || (name === "share" && args.length < 3);
const input = takesText ? fs.readFileSync(0, "utf8") : undefined;

const flag = (option, usual) => (args.includes(option) ? args[args.indexOf(option) + 1] : usual);
const firstWord = (text) => text.split(" ")[0];
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const save = (changes) => void fs.writeFileSync(file, JSON.stringify({ ...state, ...changes }));
const log = (more) =>
  fs.appendFileSync(path.join(process.env.PHONE, "calls"), `${JSON.stringify({ name, args, input, ...more })}\n`);
const complain = (text, code) => {
  process.stderr.write(`${text}\n`);
  process.exitCode = code;
};

/** The newest, printed oldest first. */
function newest(rows = []) {
  const end = Math.max(rows.length - Number(flag("-o", 0)), 0);
  return json(rows.slice(Math.max(end - Number(flag("-l", 10)), 0), end));
}

const PROGRAMS = {
  "battery-status": () => json({ percentage: 80 }),
  location: () => json({ API_ERROR: "Failed to get location" }),
  "sms-list": () => newest(state.sms),
  "call-log": () => newest(state.calls),
  "contact-list": () => json(state.contacts ?? []),
  "notification-list": () => json(state.notifications ?? []),
  dialog: () => json({ code: 0, text: state.heard ?? "" }),
  "clipboard-get": () => state.clipboard,
  "clipboard-set": () => save({ clipboard: input }),
  "camera-photo": () =>
    flag("-c") > 1 ? "ERROR: No such camera\n" : fs.writeFileSync(firstWord(args.at(-1)), `JPEG ${flag("-c")}`),
  "microphone-record"() {
    if (args[0] === "-i") return json({ isRecording: !!state.recording });
    if (args[0] === "-q") {
      if (!state.recording) return "No recording to stop\n";
      save({ recording: undefined });
      // The file is closed after the answer.
      spawn("sh", ["-c", 'printf " end" >>"$0"', state.recording], { stdio: "ignore" }).unref();
      return `Recording finished: ${state.recording}\n`;
    }
    if (state.recording) return "Recording already in progress!\n";
    if (fs.existsSync(flag("-f"))) return `File: ${flag("-f")} already exists! Please specify a different filename\n`;
    fs.writeFileSync(flag("-f"), flag("-e"));
    save({ recording: flag("-f") });
    return `Recording started: ${flag("-f")} \nMax Duration: 00:00:01\n`;
  },
  volume() {
    const levels = { music: 5, ring: 5, ...state.levels };
    if (args.length) return state.doNotDisturb ? "" : save({ levels: { ...levels, [args[0]]: Math.min(args[1], 15) } });
    return json(Object.entries(levels).map(([stream, volume]) => ({ stream, volume, max_volume: 15 })));
  },
  "media-scan": () => `Finished scanning ${args.length - 1} file(s)\n`,
  am() {
    if (args.includes("--check-draw-over-apps-permission") && !state.overOtherApps) {
      return complain('Error: The com.termux app requires the "Display over other apps" permission', 1);
    }
    if (!/^android/.test(flag("-a")) || args.includes(state.unhandled)) {
      complain("Error: Activity not started, unable to resolve Intent", 1);
    }
    return `Starting: Intent { act=${flag("-a")} (has extras) }\n`;
  },
  content() {
    const [from, to] = flag("--uri").split("/").slice(-2).map(Number);
    const found = (state.events ?? []).filter(({ begin, end }) => begin <= to && end >= from);
    const columns = (event) =>
      flag("--projection")
        .split(":")
        .map((column) => `${column}=${event[column] ?? "NULL"}`);
    return found.map((event, at) => `Row: ${at} ${columns(event).join(", ")}\n`).join("") || "No result found.\n";
  },
};

function refuse(permissions) {
  const full = permissions.map((permission) => `android.permission.${permission}`).join(" ,");
  if (name === "am") return complain(`java.lang.SecurityException: Permission Denial: starting requires ${full}`, 1);
  if (name === "content")
    return complain("Error while accessing provider:calendar\nSecurityException: Permission Denial", 0);
  const word = permissions.length > 1 ? "permissions" : "permission";
  return json({ error: `Please grant the following ${word} to use this command: ${full}` });
}

const fault = args[0] === "-q" ? undefined : state.faults?.[name];
if (name === "camera-photo") fs.writeFileSync(firstWord(args.at(-1)), "");
if (fault === "hang") log({ child: spawn("sleep", ["600"], { stdio: "inherit" }).pid });
else {
  const answer = () => PROGRAMS[name]?.() ?? "";
  const printed = Array.isArray(fault) ? refuse(fault) : fault === "empty" ? "" : answer();
  process.stdout.write((fault === "cut" ? printed.slice(0, -8) : printed) ?? "");
  log();
}
