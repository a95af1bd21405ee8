import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { requireProgram } from "../../../../test/requires.ts";
import { PASSWORD, signInSite } from "../../../../test/sign-in-site.ts";
import { phone } from "../../test/phone.ts";
import { hasTmux, terminal } from "../../test/terminal.ts";

const missing = !requireProgram("chromium", "Install it: apt install chromium") || !hasTmux;

test.skipIf(missing)(
  "a password is typed unseen, and its sign-in kept and forgotten",
  { timeout: 240_000 },
  async () => {
    const { origin, model, env } = await signInSite();
    const p = phone({}, env);
    const t = terminal(p, ["--yes"]);
    await t.sees("›");
    await t.send("sign in");
    await vi.waitFor(() => expect(t.text()).toContain("Hidden, and not shown"), { timeout: 90_000, interval: 250 });
    await t.send(PASSWORD);
    await t.sees(/2\. Stay signed in/);
    await t.send("2");
    await t.sees("You are in.");
    expect(JSON.stringify(model.requests)).toContain("berth is number 12");

    const stored = fs.readdirSync(p.data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const contents = stored.map(({ parentPath, name }) => fs.readFileSync(path.join(parentPath, name), "latin1"));
    expect([t.text(), JSON.stringify(model.requests), ...contents].filter((text) => text.includes(PASSWORD))).toEqual(
      [],
    );
    expect(fs.statSync(path.join(p.data, "sign-ins.json")).mode & 0o777).toBe(0o600);

    const open = async () => (await p.lyra(["tool", "browser_open", JSON.stringify({ url: origin }), "--yes"])).stdout;
    expect(await open()).toContain("berth is number 12");
    expect((await p.lyra(["sign-ins"])).stdout).toContain("127.0.0.1");
    expect((await p.lyra(["sign-ins", "forget", origin])).stdout).toContain("Forgot");
    expect(await open()).toContain("sign-in page");
  },
);
