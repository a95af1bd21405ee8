import fs from "node:fs";
import { expect, test } from "vitest";

// Any release of these may move what Lyra reaches for, so an update is a decision, made with the package's tests.
test.each([
  ["remote-services", "ssh2", "signals a command whose input has ended"],
  ["remote-services", "nodemailer", "checks the certificate after STARTTLS"],
  ["remote-services", "imapflow", "sends ID after logging in"],
  ["remote-services", "basic-ftp", "keeps passive transfers on the server's address"],
  ["web-research", "@mozilla/readability", "uses its small DOM"],
])("%s pins %s, where it %s", (name, library) => {
  const manifest = fs.readFileSync(new URL(`../packages/${name}/package.json`, import.meta.url), "utf8");
  expect(JSON.parse(manifest).dependencies[library]).toMatch(/^\d+\.\d+\.\d+$/);
});
