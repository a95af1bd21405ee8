import { expect, test } from "vitest";
import { agentEnvironment } from "./environment.ts";

test("programs get no keys or passwords, except those that the owner keeps", () => {
  const plain = { PATH: "/bin", KEYMAP: "us", SSH_AUTH_SOCK: "/s", GH_TOKEN: "kept" };
  const secret = { LYRA_API_KEY: "a", AWS_SECRET_ACCESS_KEY: "b", PGPASSWORD: "c", npm_token: "d", ODD: "stored" };
  expect(agentEnvironment({ ...plain, ...secret }, ["stored"], ["GH_TOKEN"])).toEqual({
    ...plain,
    LYRA_INSIDE_AGENT: "1",
  });
});
