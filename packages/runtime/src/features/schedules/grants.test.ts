import { expect, test } from "vitest";
import { isAllowed } from "./grants.ts";

const ALLOW = {
  write: ["/s/Bills"],
  email_to: ["me@example.com", "kim@example.com"],
  mail: ["home"],
  upload: ["nas:/photos"],
};
const on = (action: string, resource: string, scope = resource) => ({ action, resource, scope });
const to = (resource: string) => ({ action: "send email", resource });
const plan = (risk: string, ...effects: object[]) => ({ risk, effects });
const script = (...plans: object[]) => ({ risk: "destructive", steps: plans.map((one) => ({ plan: one })) });
const SEND = plan("destructive", to("Me@example.com"));

test.each([
  ["mail to the address", SEND, true],
  ["a copy to another", plan("destructive", to("me@example.com"), to("bo@example.com")), false],
  ["an address that only ends like it", plan("destructive", to("not-me@example.com")), false],
  ["a plus address", plan("destructive", to("me+x@example.com")), false],
  ["an address with a Kelvin sign for its k", plan("destructive", to("\u212Aim@example.com")), false],
  ["an attachment from the workspace", plan("destructive", to("me@example.com"), on("read", "/w/a", "/w")), true],
  [
    "an attachment from elsewhere",
    plan("destructive", to("me@example.com"), on("read", "/s/DCIM/a", "/s/DCIM")),
    false,
  ],
  ["moving mail", plan("changes", on("move email", "home")), true],
  ["flagging in another account", plan("changes", on("flag email", "work")), false],
  ["a draft", plan("changes", on("draft email", "home")), false],
  ["undoing a move", plan("changes", { action: "move email", resource: "home" }), false],
  ["an upload below", plan("changes", on("read", "/w/a", "/w"), on("upload", "nas:/photos/2026")), true],
  ["an upload beside", plan("changes", on("upload", "nas:/photos-old")), false],
  ["an upload that climbs out", plan("changes", on("upload", "nas:/photos/..\\etc")), false],
  ["an upload that replaces", plan("destructive", on("upload", "nas:/photos")), false],
  ["an upload of what it may not read", plan("changes", on("read", "/s/DCIM"), on("upload", "nas:/photos")), false],
  ["reading where it may write", plan("sensitive", on("read", "/s/Bills/a", "/s/Bills")), true],
  ["a download into it", plan("changes", on("download", "nas:/a"), on("write", "/s/Bills/a", "/s/Bills")), true],
  ["a private address", plan("changes", on("connect-private", "x"), on("write", "/s/Bills/a", "/s/Bills")), false],
  ["a change that names nothing", plan("changes"), false],
  ["a script that writes and sends", script(plan("changes", on("write", "/s/Bills")), SEND), true],
  ["a script that sends and loses a file", script(plan("destructive", on("write", "/s/Bills")), SEND), false],
])("%s", (_, given, verdict) => {
  expect(isAllowed(ALLOW, "/w", "tool", given)).toBe(verdict);
});
