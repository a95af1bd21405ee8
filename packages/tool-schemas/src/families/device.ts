import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const family = "device";
const session_id = z.string();
const pixel = z.int().min(0).max(20_000);
const duration_ms = z.int().min(1).max(10_000).optional();
const scale = z.number().min(1).max(10).optional().describe("For points in a screenshot: the scale that it gave.");

export const getDeviceHardwareInfo = {
  family,
  name: "get_device_hardware_info",
  returns: "{system, processor, memory: {total, free}, storage?: {total, free}, battery}, sizes as text",
  scriptable: true,
  description: "Model, system, processor, memory, storage and battery.",
  input: z.strictObject({}),
  maxRisk: "safe",
  concurrent: true,
} satisfies ToolSchema;

export const deviceGetCapabilities = {
  family,
  name: "device_get_capabilities",
  description: "Which command channels and Android features work here, and why the others do not.",
  input: z.strictObject({}),
  maxRisk: "safe",
  concurrent: true,
} satisfies ToolSchema;

export const getCurrentLocation = {
  family,
  name: "get_current_location",
  returns: "{latitude, longitude, accuracy, age_seconds}",
  scriptable: true,
  description: "The phone's latitude and longitude, with accuracy and age.",
  input: z.strictObject({}),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const listInstalledApps = {
  family,
  name: "list_installed_apps",
  returns: "{apps: [package name]}",
  scriptable: true,
  description: "Package names of installed apps (by default all). query is part of a package name.",
  input: z.strictObject({
    scope: z.enum(["all", "user", "system"]).optional(),
    query: z.string().optional(),
    offset: z.int().min(0).optional(),
    limit: z.int().min(1).optional(),
  }),
  maxRisk: "sensitive",
  concurrent: true,
} satisfies ToolSchema;

export const deviceStartSession = {
  family,
  name: "device_start_session",
  description: "Ask to read and drive the screen for some minutes (10). Gives a session_id; then use device_open_app.",
  input: z.strictObject({
    purpose: z.string().trim().min(1).max(500),
    minutes: z.number().positive().max(60).optional(),
  }),
  maxRisk: "destructive",
} satisfies ToolSchema;

export const deviceReadScreen = {
  family,
  name: "device_read_screen",
  description: "A numbered list of what is on screen. Read again after each action.",
  input: z.strictObject({ session_id, offset: z.int().min(0).optional() }),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const deviceScreenshot = {
  family,
  name: "device_screenshot",
  description: "A picture of the screen, for when device_read_screen is not enough.",
  input: z.strictObject({ session_id }),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const deviceTap = {
  family,
  name: "device_tap",
  description: "Tap an element by its number in the last device_read_screen, or the point x, y.",
  input: z.strictObject({
    session_id,
    element: z.int().min(1).optional(),
    x: pixel.optional(),
    y: pixel.optional(),
    scale,
  }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const deviceSwipe = {
  family,
  name: "device_swipe",
  description: "Drag from x1, y1 to x2, y2. Drag upwards to scroll down; the same point for 800 ms is a long press.",
  input: z.strictObject({ session_id, x1: pixel, y1: pixel, x2: pixel, y2: pixel, duration_ms, scale }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const deviceType = {
  family,
  name: "device_type",
  description: "Type one line of text, in any language, into the focused field.",
  input: z.strictObject({ session_id, text: z.string().min(1).max(1000) }),
  maxRisk: "changes",
  // The field may be for a password.
  secretArguments: ["text"],
} satisfies ToolSchema;

export const devicePressKey = {
  family,
  name: "device_press_key",
  description: "Press back, home, recents, enter, delete, tab, or another Android key by name.",
  input: z.strictObject({ session_id, key: z.string().max(40) }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const deviceOpenApp = {
  family,
  name: "device_open_app",
  description: "Bring an app to the front, by its package name from list_installed_apps.",
  input: z.strictObject({
    session_id,
    package: z.string().regex(/^[A-Za-z]\w*(\.\w+)+$/, "expected a package name, such as com.android.settings"),
  }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const deviceEndSession = {
  family,
  name: "device_end_session",
  description: "End the session as soon as the work is done.",
  input: z.strictObject({ session_id }),
  maxRisk: "safe",
} satisfies ToolSchema;
