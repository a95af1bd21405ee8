import { expect, test } from "vitest";
import { outline } from "./outline.ts";

test("an object becomes an outline", () => {
  const accounts = [{ account_id: "mail", url: "imaps://me%40example.com@example.com", note: "" }];
  expect(outline({ accounts, total: 0, text: "a\nb" }).split("\n")).toEqual([
    "accounts:",
    "  • account id: mail",
    "    url: imaps://me@example.com@example.com",
    "total: 0",
    "text:",
    "  a",
    "  b",
  ]);
});
