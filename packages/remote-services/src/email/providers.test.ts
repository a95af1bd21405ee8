import { expect, it } from "vitest";
import { emailPreset, filesSent, unsupportedAddress } from "./providers.ts";

it.each([
  [" 123＠QQ.com ", "imaps://123%40qq.com@imap.qq.com", "smtps://123%40qq.com@smtp.qq.com"],
  ["me@163.com", "imaps://me%40163.com@imap.163.com", "smtps://me%40163.com@smtp.163.com"],
  ["me@me.com", "imaps://me%40me.com@imap.mail.me.com", "smtp://me%40me.com@smtp.mail.me.com:587"],
])("knows the servers for %j", (address, url, smtp) => {
  expect(emailPreset(address)).toEqual({ url, smtp, hint: expect.stringMatching(/授权码|app password/) });
});

it.each(["me@example.com", "me@gmail.com.example.com", "gmail.com", "ssh://me@gmail.com"])(
  "has none for %s",
  (address) => {
    expect(emailPreset(address)).toBeUndefined();
  },
);

it("says why a Microsoft address cannot work, unless it is reached through another server", () => {
  for (const address of ["me@outlook.com", "Me@Hotmail.co.uk ", "me@live.cn", "me@msn.com"]) {
    expect(emailPreset(address)).toBeUndefined();
    expect(unsupportedAddress(address)?.message).toContain("OAuth");
  }
  expect(unsupportedAddress("me@outlook.com", "outlook.office365.com")).toBeDefined();
  expect(
    unsupportedAddress("me@outlook.com", "127.0.0.1") ?? unsupportedAddress("me@live.example.com"),
  ).toBeUndefined();
});

it("knows by the SMTP host who files sent mail", () => {
  expect(["smtp.gmail.com", "smtp.office365.com", "smtp.qq.com", "a.test"].map(filesSent)).toEqual([
    "always",
    "always",
    "by setting",
    undefined,
  ]);
});
