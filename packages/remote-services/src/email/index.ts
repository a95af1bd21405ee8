export { createMailSources, type MailCursor, type MailFilter } from "./mail-source.ts";
export { type EmailPreset, emailPreset, unsupportedAddress } from "./providers.ts";
export { createEmailReversers } from "./reversers.ts";
export { createEmailTools, type EmailToolOptions } from "./tools.ts";
