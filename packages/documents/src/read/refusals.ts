import { Refusal } from "../parser/protocol.ts";

export const unsupported = (what: string, format: string): Refusal =>
  new Refusal("not_text", `is ${what}, and cannot be read. Save it as .${format} in WPS or Office.`, {
    instruction: `Or run: soffice --headless --convert-to ${format} FILE`,
  });

export const locked = (): Refusal =>
  new Refusal("failed", "is locked with a password, and only a PDF can be opened with one. Save a copy without it.");
