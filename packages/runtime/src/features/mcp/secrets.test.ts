import { expect, it } from "vitest";
import { maskedSecret, takeSecrets, withKeptSecrets, withSecrets } from "./secrets.ts";

const KEY = "k3y0123456789abcdefghijk";

it.each([
  { command: "x", args: [], env: { ANY: KEY } },
  { command: "x", args: ["-y", "pkg", "--api-key", KEY], env: {} },
  { command: "x", args: [`--token=${KEY}`], env: {} },
  { command: "x", args: ["--header", `Authorization: Bearer ${KEY}`], env: {} },
  { command: "x", args: [`postgres://me:${KEY}@db.test/shop`], env: {} },
  { url: "https://a.test/mcp", headers: { Authorization: `Bearer ${KEY}` } },
  { url: `https://a.test/mcp?apiKey=${KEY}&v=1`, headers: {} },
  { url: `https://a.test/s/${KEY}/mcp`, headers: {} },
])("keeps the key of %j out of the settings, masks it, and puts it back", (server) => {
  const { open, secrets } = takeSecrets("s", server);
  expect(JSON.stringify(open)).not.toContain(KEY);
  expect(Object.entries(secrets).flatMap(([name, value]) => maskedSecret(name, value))).toContain(KEY);
  expect(withSecrets("s", open, secrets)).toEqual({ server, missing: [] });
  expect(withSecrets("s", open, {}).missing).toHaveLength(1);
});

it("leaves ordinary arguments and URLs in sight", () => {
  const program = {
    command: "npx",
    args: ["-y", "@a/auth-server", "--key", "./id.pem", "https://a.test/mcp"],
    env: {},
  };
  expect(takeSecrets("s", program)).toEqual({ open: program, secrets: {} });
});

it.each([
  ["env:NODE_ENV", "production", false],
  ["env:REGION", "us-east-1", false],
  ["env:NOTES", "/home/me/notes", false],
  ["env:GOOGLE_APPLICATION_CREDENTIALS", "/home/me/key.json", false],
  ["env:BASE_URL", "https://a.test/api", false],
  ["header:Accept", "application/json", false],
  ["env:DB_PWD", "letmein", true],
  ["env:SECRET_KEY", "/abcDEF", true],
  ["env:MAIL", "abcdefghijklmnop", true],
  ["header:X-Api-Key", "123456", true],
])("%s = %s is masked: %s", (slot, value, masked) => {
  expect(maskedSecret(`mcp:s:${slot}`, value).includes(value)).toBe(masked);
});

it("an edit keeps the secrets whose marks still stand, for the same host or program only", () => {
  const old = takeSecrets("s", { command: "npx", args: ["s", "--token", "t0ken"], env: { KEY: "k3y" } });
  const edited = { command: "npx", args: ["-y", "s", "--token", "[secret]"], env: { KEY: "[secret]" } };
  expect(withKeptSecrets("s", edited, old.open, old.secrets)).toEqual({
    server: { command: "npx", args: ["-y", "s", "--token", "t0ken"], env: { KEY: "k3y" } },
    missing: [],
  });
  expect(withKeptSecrets("s", { ...edited, command: "other" }, old.open, old.secrets).missing).toHaveLength(2);
  const hosted = takeSecrets("s", { url: "https://a.example/mcp", headers: { Authorization: "Bearer k3y" } });
  const at = (url) => withKeptSecrets("s", { ...hosted.open, url }, hosted.open, hosted.secrets).missing;
  expect([at("https://a.example/v2"), at("https://b.example/mcp")]).toEqual([[], ["header:Authorization"]]);
});
