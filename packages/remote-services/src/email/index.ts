export { createMailSources, type MailCursor, type MailFilter } from "./mail-source.ts";
export { type EmailPreset, emailPreset } from "./providers.ts";
export { createEmailTools, type EmailToolOptions } from "./tools.ts";
