import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { browsing, noChromium, SLOW } from "../../test/fake-browsing.ts";
import { startFirst } from "./chromium.ts";
import { findChromium } from "./find-chromium.ts";

const url = "http://a.test/";
const PATIENT = { timeout: 60_000, interval: 250 };
const processesOf = (pid = process.pid) =>
  execFileSync("ps", ["axww", "-o", "args"], { encoding: "utf8", maxBuffer: 1 << 26 })
    .split("\n")
    .filter((line) => line.includes(`lyra-browser-${pid}.`));
const profilesOf = (pid = process.pid) =>
  fs.readdirSync(os.tmpdir()).filter((name) => name.startsWith(`lyra-browser-${pid}.`));

test("without a browser the tools are unavailable, and a shell says what to install and is no source", async () => {
  const web = await browsing(
    { [url]: "<p>Loading…</p><script></script>" },
    { env: { PATH: "", TERMUX_VERSION: "1" }, program: () => (process.platform === "darwin" ? "none" : undefined) },
  );
  expect((await web.call("browser_open", { url })).error_code).toBe("unavailable");
  expect((await web.ok("read_web_page", { url })).note).toMatch(/JavaScript.*(pkg install chromium|not a program)/);
  expect((await web.call("mark_web_sources", { sources: [{ title: "", url }] })).ok).toBe(false);
  expect(findChromium({}, os.tmpdir()).problem).toContain("not a program");
  expect(findChromium({}, process.execPath).programs).toEqual([process.execPath]);
});

describe.skipIf(noChromium)("the browser's life", SLOW, () => {
  test("where one build cannot start, the next that is installed does", async () => {
    const folder = scratch({ chromium: "#!/bin/sh\necho 'No usable sandbox!' >&2; exit 1" });
    fs.chmodSync(`${folder}/chromium`, 0o755);
    fs.symlinkSync(findChromium(process.env).programs![0]!, `${folder}/google-chrome`);
    const env = { PATH: `${folder}:${process.env.PATH}` };
    const { programs } = findChromium(env);
    expect(programs![0]).toBe(`${folder}/chromium`);
    const chromium = await startFirst(programs!, env);
    expect(await chromium.browser.version().finally(chromium.close)).toContain("Chrome");
  });

  test("read_web_page starts it, on a pipe, only for a page that needs it, and it ends when idle", async () => {
    const web = await browsing(
      {
        [url]: `<div id="root">Loading…</div><script>setTimeout(() => (root.innerHTML = '<h1>Ferries</h1><p>Last at <a href="/t">21:40</a>.</p><p style="display:none">unseen</p>'), 1500)</script>`,
        [`${url}plain`]: "<p>High tide at six.</p>",
        [`${url}stuck`]: "<p>Loading…</p><script></script>",
      },
      { idleSeconds: 5 },
    );
    await web.ok("read_web_page", { url: `${url}plain` });
    expect(profilesOf()).toEqual([]);
    expect(await web.ok("read_web_page", { url })).toEqual({
      url,
      title: "Ferries",
      text: `# Ferries\n\nLast at [21:40](${url}t).`,
    });
    await web.ok("mark_web_sources", { sources: [{ title: "", url }] });
    expect((await web.ok("read_web_page", { url: `${url}stuck` })).note).toContain("A browser showed no more");
    await web.ok("browser_open", { url });
    expect(processesOf().join()).toContain("--remote-debugging-pipe");
    expect(processesOf().join()).not.toContain("--remote-debugging-port");
    await vi.waitFor(() => expect([...processesOf(), ...profilesOf()]).toEqual([]), PATIENT);
    expect((await web.call("browser_read")).error).toContain("idle");
  });

  test("a hung page is a timeout, and is closed", async () => {
    const web = await browsing({ [url]: "<body><script>for (;;);</script>" }, { timeoutSeconds: 3 });
    expect((await web.call("browser_open", { url })).error_code).toBe("timeout");
    expect((await web.call("browser_read")).error_code).toBe("not_found");
    expect((await web.call("read_web_page", { url })).error_code).toBe("timeout");
    await web.browser.close();
    await vi.waitFor(() => expect(processesOf()).toEqual([]), PATIENT);
  });

  test("it ends with a process that is killed, and the next one clears its folder away", async () => {
    const script = `import { createBrowser } from ${JSON.stringify(new URL("./index.ts", import.meta.url).href)};
      console.log(await createBrowser().check()); setInterval(() => {}, 1000);`;
    const child = spawn(process.execPath, ["--conditions=lyra-source", "--input-type=module", "-e", script]);
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child.stdout, "data");
    expect(processesOf(child.pid)).not.toEqual([]);
    child.kill("SIGKILL");
    await vi.waitFor(() => expect(processesOf(child.pid)).toEqual([]), PATIENT);
    expect((await (await browsing()).browser.check()).version).toMatch(/Chrome\/\d+/);
    expect(profilesOf(child.pid)).toEqual([]);
  });
});
