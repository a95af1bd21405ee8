import { expect, test } from "vitest";
import { pastPictures } from "./last-pictures.ts";

const media = (count) => Array(count).fill({ mime_type: "image/png", data: "" });
const step = (count = 1): any => ({ role: "assistant", calls: [{ text: "", media: media(count) }] });

test("old pictures go four at a time", () => {
  const turns = Array.from({ length: 12 }, () => step());
  expect(turns.map((_, at) => pastPictures(turns.slice(0, at + 1)).size)).toEqual([0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8]);
});

test("the person's last pictures stay, and so do the newest step's", () => {
  const turns = [{ role: "user", text: "", media: media(12) }, step(), step(9)];
  expect([...pastPictures(turns)]).toEqual([turns[1]]);
});
