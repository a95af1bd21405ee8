import { expect, test } from "vitest";
import { eventually, goTo, see, send, sharedBrowser, startApp } from "./app.ts";
import { inspect, speak } from "./inspect.ts";

const { missing, open } = sharedBrowser();

test.skipIf(missing)("a tool is listed by what it does, and no two switches share a name", async () => {
  const { url, api } = await startApp();
  const tools = await api("tools/list");
  const page = await open(url);
  await goTo(page, "tools");
  await page.getByText("Workspace files").click();
  const row = page.locator(".row").filter({ has: page.getByText("read_file", { exact: true }) });
  for (const [language, name] of [
    ["en-GB", "Read file"],
    ["zh-CN", "读取文件"],
  ] as const) {
    await speak(page, language);
    await row.getByText(name, { exact: true }).waitFor();
    await row.getByRole("switch", { name, exact: true }).waitFor();
    await inspect(page, `tools-${language}`);
  }

  for (const family of await page.locator(".family details:not([open]) summary").elementHandles()) await family.click();
  const switches = page.getByRole("switch");
  const families = new Set(tools.map(({ family }: { family: string }) => family));
  await eventually(async () => expect(await switches.count()).toBe(tools.length + families.size));
  for (const [language, name] of [
    ["en-GB", "List (WebDAV)"],
    ["zh-CN", "列出 WebDAV 文件夹"],
  ] as const) {
    await speak(page, language);
    await page.getByRole("switch", { name, exact: true }).waitFor();
    const names = await switches.evaluateAll((all) => all.map((each) => each.getAttribute("aria-label")));
    expect(names.filter((each, index) => names.indexOf(each) !== index)).toEqual([]);
  }
  await page.getByText("file_transfer_upload_from_workspace").scrollIntoViewIfNeeded();
  await inspect(page, "tools-longest-name");
});

test.skipIf(missing)("a failed edit is told in the reader's language, without the advice for the model", async () => {
  const edit = { path: "notes.txt", old_content: "zebra", new_content: "horse" };
  const { url } = await startApp([[["edit_file", edit]], "Done."], { "notes.txt": "milk\n" });
  const page = await open(url);
  await send(page, "Swap it");
  await see(page, "Done.");
  await eventually(async () =>
    expect(await page.locator(".call-error").allTextContents()).toEqual(["old_content was not found."]),
  );
  await speak(page, "zh-CN");
  await see(page, "文件中找不到要替换的内容。");
});
