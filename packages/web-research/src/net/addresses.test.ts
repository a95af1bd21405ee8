import { expect, test } from "vitest";
import { isApproved, isPrivateAddress, literalAddresses } from "./addresses.ts";

const isPrivateHost = (host: string) => literalAddresses(new URL(`http://${host}/`))!.every(isPrivateAddress);

test.each([
  ...["127.0.0.1", "127.1", "2130706433", "0x7f.1", "0", "localhost", "LOCALHOST.", "app.localhost"],
  ...["10.1.2.3", "172.31.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1", "255.255.255.255"],
  ...["[::]", "[::1]", "[fe80::1]", "[fd00::1]", "[::ffff:10.0.0.1]", "[64:ff9b::192.168.0.1]", "[2002:a00:1::]"],
])("%s is private", (host) => {
  expect(isPrivateHost(host)).toBe(true);
});

test.each([
  "203.0.113.7",
  "172.32.0.1",
  "198.18.0.5",
  "[2001:db8::1]",
  "[::ffff:203.0.113.7]",
  "[64:ff9b::203.0.113.7]",
])("%s is public", (host) => {
  expect(isPrivateHost(host)).toBe(false);
});

test("an address with a zone is private", () => {
  expect(isPrivateAddress("fe80::1%wlan0")).toBe(true);
});

test("a yes covers one device", () => {
  expect(isApproved("::1", ["127.0.0.1"])).toBe(true);
  expect(isApproved("192.168.1.1", ["192.168.1.2"])).toBe(false);
  expect(isApproved("127.0.0.1", ["192.168.1.2"])).toBe(false);
});
