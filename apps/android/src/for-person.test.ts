import { expect, test } from "vitest";
import { forPerson, outline, reasonOf } from "./for-person.ts";

test.for([
  ["Blocked: it wipes the disk. Do not try it another way.", "Blocked: it wipes the disk."],
  ["There is no account. The user can add one: lyra accounts add mail imaps://…", "There is no account."],
  ["There is no account. The user can add one under Settings.", "There is no account. You can add one under Settings."],
  ["a.cn is on the user's blocklist (a.cn). Use another source.", "a.cn is on your blocklist (a.cn)."],
  ["Do not open.txt was not found. Check the name.", "Do not open.txt was not found. Check the name."],
])("%s", ([error, shown]) => expect(forPerson(error)).toBe(shown));

test("of a rejection only the person's own reason is left, whole", () => {
  expect(reasonOf("Rejected by the user. Do not try it another way.")).toBe("");
  expect(reasonOf("Rejected, with the rest of this step: No. Do not touch it: ever")).toBe("No. Do not touch it: ever");
});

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
