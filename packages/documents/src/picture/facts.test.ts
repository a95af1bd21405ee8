import fs from "node:fs";
import { pictureFacts, uprightSize } from "@lyra/platform/picture-facts";
import { expect, it } from "vitest";

const sample = (name) => fs.readFileSync(new URL(`../../test/pictures/${name}`, import.meta.url));
const DATED = ["dated.jpg", "dated.png", "dated.webp", "dated.heic"];

it.each(DATED)("%s says when it was taken, and its size when upright", (name) => {
  const facts = pictureFacts(sample(name));
  expect([facts.taken, uprightSize(facts)]).toEqual(["2019-07-14T09:30:00+02:00", { width: 96, height: 64 }]);
});

it.each(["0000:00:00", "2019:02:31", "    :  :  "])("%s is no date", (date) => {
  const bytes = Buffer.from(sample("dated.jpg").toString("latin1").replace("2019:07:14", date), "latin1");
  expect(pictureFacts(bytes).taken).toBeUndefined();
});

it.each(DATED)("%s is read without failing, wherever it is cut or spoilt", (name) => {
  const whole = sample(name);
  for (let at = 12; at < whole.length; at++)
    for (const bytes of [whole.subarray(0, at), Buffer.from(whole).fill(0xff, at, at + 1)])
      expect(pictureFacts(bytes).format).toBe(pictureFacts(whole).format);
});
