import { expect, it } from "vitest";
import { createCleaner } from "./cleaner.ts";

function cleaned(text: string, size: number) {
  const cleaner = createCleaner();
  const bytes = Buffer.from(text);
  let result = "";
  for (let at = 0; at < bytes.length; at += size) result += cleaner.push(bytes.subarray(at, at + size));
  return result + cleaner.end();
}

it.each([
  ["colour", "\x1b[1;31m红\x1b[0m 😀\x1b(B\n", "红 😀\n"],
  ["titles and links", "\x1b]0;a title\x07\x1b]8;;http://a\x1b\\link\x1b]8;;\x1b\\\n", "link\n"],
  ["a progress bar", "a\n 1%\r50%\r100%\nb", "a\n100%\nb"],
  ["a bar that ends in a return", "1%\r100%\r", "100%"],
  ["a bar drawn with escapes", "one\x1b[2K\x1b[1Gtwo\x1b[Gdone\n", "done\n"],
  ["a spinner", "wait |\b/\b-\bok\n", "wait ok\n"],
  ["Windows line ends", "a\r\n  \r\nb\r\n", "a\n  \nb\n"],
  ["a very long bar", `${"\rworking…".repeat(5000)}\rdone\n`, "done\n"],
  ["a very long line", "\x1b[31mab\x1b[0m".repeat(5000), "ab".repeat(5000)],
])("cleans %s however it is split", (_name, text, expected) => {
  for (const size of [1, 7, 65536]) expect(cleaned(text, size)).toBe(expected);
});
