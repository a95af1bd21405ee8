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

const MARK = "[secret]";
const program = { command: "npx", args: ["s", "--token", "t0ken"], env: { KEY: "k3y", API_URL: "https://a.test/v1" } };
const bridge = { command: "npx", args: ["mcp-remote", "https://a.test/mcp", "--header", "Authorization: Bearer k3y"] };
const database = { command: "db", args: ["postgres://me:one@a.test/shop"], env: { PGPASSWORD: "k3y" } };
const hosted = { url: "https://a.test/mcp", headers: { Authorization: "Bearer k3y" } };
const keyed = { url: "https://a.test/mcp?key=k3y", headers: {} };

it.each([
  [program, { args: ["-y", "s", "--token", MARK] }, undefined],
  [program, { args: ["s", "--token", "an0ther"] }, undefined],
  [program, { env: { KEY: MARK, API_URL: "https://a.test/v2", MODE: "fast" } }, undefined],
  [database, { args: ["postgres://me:two@a.test/shop"] }, undefined],
  [hosted, { url: "https://a.test/v2" }, undefined],
  [keyed, { headers: { Accept: "text/plain" } }, undefined],
  [program, { command: "other" }, "moved"],
  [program, { args: ["another-package", "--token", MARK] }, "moved"],
  [program, { args: ["s", "--token", MARK, "--url=https://b.test"] }, "moved"],
  [program, { env: { KEY: MARK, API_URL: "https://b.test/v1" } }, "moved"],
  [program, { env: { KEY: MARK } }, "moved"],
  [bridge, { args: ["mcp-remote", "https://b.test/mcp", "--header", MARK] }, "moved"],
  [database, { args: ["postgres://me:one@b.test/shop"] }, "moved"],
  [database, { env: { PGPASSWORD: MARK, PGHOST: "b.test" } }, "moved"],
  [hosted, { url: "https://b.test/mcp" }, "moved"],
  [hosted, { url: "http://a.test/mcp" }, "moved"],
  [hosted, { headers: { "X-Key": MARK } }, "not stored"],
  [hosted, { headers: { Authorization: `Token ${MARK}` } }, "in part"],
  [keyed, { url: `https://b.test/${MARK}` }, "in part"],
  [keyed, { url: `https://a.test/v2/${MARK}` }, "in part"],
  [keyed, { url: `https://a.test/${MARK}&v=2` }, "in part"],
])("%j edited with %j keeps its secrets, unless they would be: %s", (before, change, why) => {
  const { open, secrets } = takeSecrets("s", before);
  const { server, unfilled } = withKeptSecrets("s", { ...open, ...change }, open, secrets);
  expect(unfilled?.why).toBe(why);
  expect(JSON.stringify(server).includes("k3y")).toBe(!why);
  expect(JSON.stringify(server).includes(MARK)).toBe(!!why);
});
