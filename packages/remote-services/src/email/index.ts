export { type EmailPreset, emailPreset } from "./providers.ts";
export { createEmailTools, type EmailToolOptions } from "./tools.ts";
