import * as z from "zod";
import type { ToolSchema } from "../tool.ts";
import { twin } from "../twin.ts";

const family = "phone";
const limit = z.int().min(1).optional();
const label = z.string().max(200).optional();
const words = (most: number): z.ZodString => z.string().max(most).regex(/\S/, "expected some text");

export const listSms = {
  family,
  name: "list_sms",
  returns:
    '{messages: [{time, folder: "inbox"|"sent"|…, number, name?, unread?, text}]}, all of them unless limit is given',
  scriptable: true,
  description: "Text messages, newest first (20). query finds words in them; number keeps those with one person.",
  input: z.strictObject({
    query: z.string().optional(),
    number: z.string().optional(),
    limit,
    offset: z.int().min(0).optional(),
  }),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const sendSms = {
  family,
  name: "send_sms",
  scriptable: true,
  description: "Send a text message. to is a number: find it with search_contacts. Never send one twice.",
  input: z.strictObject({ to: z.string(), text: words(2000) }),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const searchContacts = {
  family,
  name: "search_contacts",
  returns: "{contacts: [{name, number}]}",
  scriptable: true,
  description: "Contacts by part of a name or number. Android gives one number for each.",
  input: z.strictObject({ query: z.string().optional() }),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const listCalls = {
  family,
  name: "list_calls",
  returns:
    '{calls: [{time, kind: "incoming"|"outgoing"|"missed"|…, number, name?, seconds}]}, all of them unless limit is given',
  scriptable: true,
  description: "Recent calls, newest first (20).",
  input: z.strictObject({ limit }),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const startCall = {
  family,
  name: "start_call",
  description: "Dial a number at once.",
  input: z.strictObject({ number: z.string() }),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const listNotifications = {
  family,
  name: "list_notifications",
  returns: "{notifications: [{time, app, title, text}]}",
  scriptable: true,
  description: "The notifications that apps are showing now.",
  input: z.strictObject({}),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const notify = {
  family,
  name: "notify",
  scriptable: "deferred",
  description: "Show the user a notification.",
  input: z.strictObject({ title: words(100), text: z.string().max(500) }),
  maxRisk: "safe",
} satisfies ToolSchema;

export const readClipboard = {
  family,
  name: "read_clipboard",
  returns: "{text}",
  scriptable: true,
  description: "The text on the clipboard.",
  input: z.strictObject({}),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const writeClipboard = {
  family,
  name: "write_clipboard",
  scriptable: true,
  description: "Put text on the clipboard.",
  input: z.strictObject({ text: z.string().max(100_000) }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const takePhoto = {
  family,
  name: "take_photo",
  description: "Take a photo at once, with no preview, and save it as a .jpg.",
  input: z.strictObject({
    path: z.string(),
    camera: z.union([z.enum(["back", "front"]), z.int().min(0).max(99)]).optional(),
  }),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const recordAudio = {
  family,
  name: "record_audio",
  description: "Record the microphone to a .m4a, .ogg or .3gp file.",
  input: z.strictObject({ path: z.string(), seconds: z.int().min(1).max(3600) }),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const speak = {
  family,
  name: "speak",
  scriptable: true,
  description: "Say text aloud. language is such as en or zh-CN.",
  input: z.strictObject({
    text: words(4000),
    language: z
      .string()
      .regex(/^[A-Za-z]{2,3}([-_][A-Za-z\d]{2,4}){0,2}$/, "expected a language code, such as en or zh-CN")
      .optional(),
  }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const share = {
  family,
  name: "share",
  scriptable: true,
  description: "Open Android's share sheet for a file or for text. The user picks the app.",
  input: z.strictObject({ path: z.string().optional(), text: words(100_000).optional() }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const setAlarm = {
  family,
  name: "set_alarm",
  scriptable: true,
  description: "Set an alarm in the clock app, for the next such time or for days of each week (1 is Monday).",
  input: z.strictObject({
    hour: z.int().min(0).max(23),
    minute: z.int().min(0).max(59),
    label,
    days: z.array(z.int().min(1).max(7)).optional(),
  }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const setTimer = {
  family,
  name: "set_timer",
  scriptable: true,
  description: "Start a timer in the clock app.",
  input: z.strictObject({ seconds: z.int().min(1).max(86_400), label }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const listCalendarEvents = {
  family,
  name: "list_calendar_events",
  returns: "{events: [{start, end, all_day?, title, location?}]}",
  scriptable: true,
  description: "Calendar events between two local dates or times, such as 2026-03-08 or 2026-03-08 09:30.",
  input: z.strictObject({ start: z.string(), end: z.string() }),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const addCalendarEvent = {
  family,
  name: "add_calendar_event",
  scriptable: true,
  description: "Open a filled-in event for the user to save. Times are as 2026-03-08 09:30; a date alone is all day.",
  input: z.strictObject({
    title: words(500),
    start: z.string(),
    end: z.string().optional(),
    location: z.string().max(500).optional(),
    notes: z.string().max(8000).optional(),
  }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const setDevice = {
  family,
  name: "set_device",
  description: "Turn the torch on or off, or set a volume in percent (of music, by default).",
  input: z.strictObject({
    torch: z.boolean().optional(),
    volume: z.number().min(0).max(100).optional(),
    stream: z.enum(["music", "ring", "alarm", "notification", "call", "system"]).optional(),
  }),
  maxRisk: "changes",
} satisfies ToolSchema;

// They stay in this family, which only a phone offers.
export const globalTakePhoto = { ...twin(takePhoto), family };
export const globalRecordAudio = { ...twin(recordAudio), family };
export const globalShare = { ...twin(share), family };
