import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const family = "browser";
const element = z.int().min(1).describe("The control's number");

export const browserOpen = {
  family,
  name: "browser_open",
  description: "Open a page in the browser, to click or type in it. Gives its text and numbered controls.",
  input: z.strictObject({ url: z.string() }),
  maxRisk: "sensitive",
} satisfies ToolSchema;

export const browserRead = {
  family,
  name: "browser_read",
  description: "Read the open page as it is now. For more, pass next_offset as offset.",
  input: z.strictObject({ offset: z.int().min(0).optional() }),
  maxRisk: "safe",
} satisfies ToolSchema;

export const browserClick = {
  family,
  name: "browser_click",
  description: "Click a control. Gives the page afterwards.",
  input: z.strictObject({ element }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const browserType = {
  family,
  name: "browser_type",
  description:
    'Replace the text of a field, or choose an option of a select. submit presses Enter. For a password give text "": the user types it unseen, so never ask for one.',
  input: z.strictObject({ element, text: z.string().max(20_000), submit: z.boolean().optional() }),
  maxRisk: "changes",
} satisfies ToolSchema;

export const browserScroll = {
  family,
  name: "browser_scroll",
  description: "Scroll the page, or a scrollable area, down until more shows. Gives the page afterwards.",
  input: z.strictObject({
    element: z.int().min(1).optional().describe("The area's number"),
    screens: z.int().min(-30).max(30).optional().describe("Move this far instead; negative is up"),
  }),
  maxRisk: "safe",
} satisfies ToolSchema;

export const browserScreenshot = {
  family,
  name: "browser_screenshot",
  description: "See the open page, where its text is not enough.",
  input: z.strictObject({}),
  maxRisk: "safe",
} satisfies ToolSchema;

export const browserClose = {
  family,
  name: "browser_close",
  description: "Close the page and drop its cookies.",
  input: z.strictObject({}),
  maxRisk: "safe",
} satisfies ToolSchema;
