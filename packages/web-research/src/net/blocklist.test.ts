import { expect, test } from "vitest";
import { blocklistMatcher, normalizeBlocklistEntry } from "./blocklist.ts";

test.each([
  ["X.Com", "x.com"],
  [" x.com. \r\n", "x.com"],
  ["\uFEFFx.com", "x.com"],
  ["HTTPS://user@X.com:8443/a/b?c#d", "x.com"],
  ["x.com/path", "x.com"],
  ["x.com:8080", "x.com"],
  ["*.X.com", "*.x.com"],
  [".x.com", "*.x.com"],
  ["*://*.x.com/*", "*.x.com"],
  ["Bücher.example", "xn--bcher-kva.example"],
  ["＊．例子。测试", "*.xn--fsqu00a.xn--0zwm56d"],
  ["2130706433", "127.0.0.1"],
  ["2001:DB8::1", "2001:db8::1"],
  ["http://[2001:db8:0::1]/", "2001:db8::1"],
])("%j is stored as %s", (typed, stored) => {
  expect(normalizeBlocklistEntry(typed)).toBe(stored);
  expect(normalizeBlocklistEntry(stored)).toBe(stored);
});

test.each(["", "*", "*.", "two words", "a.*.com", "*x.com", "a.com,b.com", "file:///etc"])("%j is refused", (typed) => {
  expect(() => normalizeBlocklistEntry(typed)).toThrow(/is not a host name/);
});

test.each([
  ["http://x.com/", "x.com"],
  ["https://X.COM.:444/", "x.com"],
  ["http://www.x.com/", undefined],
  ["http://notx.com/", undefined],
  ["http://a.b.y.com/", "*.y.com"],
  ["http://y.com/", undefined],
  ["http://noty.com/", undefined],
  ["http://x.com@other.example/", undefined],
])("%s is barred by %s", (url, entry) => {
  expect(blocklistMatcher(["X.com", "*.y.com"])(new URL(url))).toBe(entry);
});
