import { expect, test } from "vitest";
import { plainText } from "./plain-text.ts";

test.each([
  ["## Today\n\n**Rent** is `due`, see [the bill](https://example.com).", "Today Rent is due, see the bill."],
  ["- milk\n- *eggs*\n\n```sh\nls\n```", "• milk • eggs ls"],
  ["| Day | Rain |\n|---|---|\n| Mon | 2 < 3 & more |", "Day, Rain; Mon, 2 < 3 & more"],
  ["3~5天，7~10天 my_file_name", "3~5天，7~10天 my_file_name"],
  ["**注意：**删除<br>下一行", "注意：删除 下一行"],
])("%j reads %j", (markdown, plain) => expect(plainText(markdown)).toBe(plain));
