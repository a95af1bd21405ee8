import { expect, test } from "vitest";
import { endpointOf } from "./account.ts";
import { parseAccountUrl } from "./account-url.ts";

test.each([
  [" SSH://Me@NAS.local\n", { scheme: "ssh", user: "Me", address: "nas.local:22" }],
  ["https://me@qq.com@dav.example.com/dav/我的 文件", { scheme: "davs", user: "me@qq.com", path: "/dav/我的 文件" }],
  ["sftp://me@[::1]:2222/100%+", { host: "::1", address: "[::1]:2222", path: "/100%+" }],
  ["ftp://files.example.com", { user: "", port: 21 }],
  ["imap://me@host?tls=off&from=me@example.com", { user: "me", port: 143 }],
])("reads %j", (typed, endpoint) => {
  expect(endpointOf({ id: "a", url: parseAccountUrl(typed).url })).toMatchObject(endpoint);
});

test("takes a password out of the URL", () => {
  expect(parseAccountUrl("ftp://me:p%40ss@host")).toEqual({ url: "ftp://me@host/", password: "p@ss" });
});

test.each(["host", "gopher://host", "ssh://", "ssh://host:99999", "dav://host/a#b", "ftp://a%0D%0ADELE@host"])(
  "refuses %s",
  (typed) => expect(() => parseAccountUrl(typed)).toThrow(/account URL/),
);
