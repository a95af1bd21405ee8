import { expect, it } from "vitest";
import { parseAddresses, showAddresses } from "./addresses.ts";

it.each([
  [" a@X.Test; b+c@x.test, \r\n", "a@x.test, b+c@x.test"],
  ["张三 <z@x.test>、李四<l@x.test>", '"张三" <z@x.test>, "李四" <l@x.test>'],
  ["O'Neil <o'n@x.test>", `"O'Neil" <o'n@x.test>`],
  ['"boss@x.test" <spy@y.test>', '"boss@x.test" <spy@y.test>'],
  ["a@x.test <a@x.test>", "a@x.test"],
  ["a@аpple.test", "a@xn--pple-43d.test"],
])("reads %j", (text, shown) => {
  expect(showAddresses(parseAddresses("to", text))).toBe(shown);
});

it.each([
  "Bo",
  "a@x.test b@x.test",
  "a@x.test <b@x.test>",
  "<a@x.test> <b@x.test>",
  "a@b@x.test",
  "a@x.test\nb@x.test",
  "a\u202E@x.test",
  'a@x.test"b@x.test',
])("refuses %j", (text) => {
  expect(() => parseAddresses("to", text)).toThrow(/^to\b/);
});
