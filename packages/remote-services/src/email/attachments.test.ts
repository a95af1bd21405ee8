import { expect, it } from "vitest";
import { safeFileName } from "./attachments.ts";

it.each([
  ["报告 1.PDF", "报告 1.PDF"],
  ["/etc/passwd", "passwd"],
  ["..\\..\\a.txt", "a.txt"],
  ["..", "attachment"],
  [".bashrc", "bashrc"],
  ["-rf", "rf"],
  ["a\r\nb:\0?.txt", "a__b___.txt"],
  ["photo\u202Egpj.apk", "photo_gpj.apk"],
  [`${"长".repeat(200)}.doc`, `${"长".repeat(60)}.doc`],
])("saves %j as %j", (name, expected) => {
  const { stem, extension } = safeFileName(name);
  expect(stem + extension).toBe(expected);
});
