import { describe, expect, test } from "vitest";
import type { Reply } from "../../../test/scripted-model.ts";
import { eventually, goTo, see, send, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();
const write = (path: string): Reply => [["write_file", { path, content: "new" }]];

describe.skipIf(missing)("the audit log, rules and switches", { timeout: 240_000 }, () => {
  test("it says who changed a file, and undoes and redoes that", async () => {
    const { url, device, api } = await startApp([write("budget.csv")], { "budget.csv": "old" });
    const page = await open(url);
    await goTo(page, "activity");
    await see(page, "is recorded here");
    await device.tool("create_folder", { path: "elsewhere" });
    await device.tool("create_folder", { path: "unwanted" }, []);
    await see(page, "unwanted");
    await api("chat/send", { text: "Mend the budget", files: [] });
    await page.getByRole("dialog").getByRole("link", { name: "Mend the budget" }).waitFor();
    await page.getByRole("button", { name: "Approve" }).click({ trial: true });
    await inspectBoth(page, "request-named");
    await tap(page, "Approve");
    await eventually(() => expect(device.text("budget.csv")).toBe("new"));
    await inspectBoth(page, "audit");

    const rows = () => page.locator(".page .row").allTextContents();
    await page.getByRole("searchbox").fill("ELSEWHERE");
    await eventually(async () => expect(await rows()).toEqual([expect.stringMatching(/elsewhere.*Terminal/)]));
    await page.getByRole("searchbox").fill("");
    await tap(page, "Filter");
    await page.getByLabel("Kind").selectOption("Refused");
    await inspectBoth(page, "audit-filter");
    await tap(page, "Apply");
    await eventually(async () => expect(await rows()).toEqual([expect.stringMatching(/unwanted.*Rejected/)]));
    expect(JSON.stringify(await api("audit/search"))).not.toMatch(/Do not|lyra tool/);

    await goTo(page, "files/budget.csv");
    await tap(page, "Options for budget.csv");
    await tap(page, "History");
    await eventually(async () => expect(await rows()).toEqual([expect.stringContaining("Chat: Mend the budget")]));
    await page.getByText("Chat: Mend the budget").click();
    await page.getByText("What was asked").click();
    await see(page, "path: budget.csv");
    await inspectBoth(page, "audit-call");
    for (const [action, text] of [
      ["Undo", "old"],
      ["Redo", "new"],
    ] as const) {
      await tap(page, action);
      await tap(page, "Approve");
      await eventually(() => expect(device.text("budget.csv")).toBe(text));
    }
    await page.getByRole("link", { name: "Mend the budget" }).click();
    await page.getByRole("heading", { name: "Mend the budget" }).waitFor();
  });

  test("a rule names its conversation, a double tap revokes one, and another process's change shows", async () => {
    const { url, api, device } = await startApp([write("a/1"), write("b/1"), write("c/1"), "All written"]);
    const page = await open(url);
    await send(page, "Three folders");
    for (const name of ["a/1", "b/1", "c/1"]) {
      await page.getByRole("dialog").locator(".summary").getByText(name).waitFor();
      await page.getByLabel("This chat").check();
      await tap(page, "Approve");
    }
    await see(page, "All written");
    await goTo(page, "tools/rules");
    await see(page, "In “Three folders”");
    await inspectBoth(page, "rules");
    // The second tap comes as soon as the next rule has moved under it, and carries a double tap's time.
    const { x, y } = (await page.getByRole("button", { name: "Revoke" }).first().boundingBox())!;
    const [input, timestamp] = [await page.context().newCDPSession(page), Date.now() / 1000];
    for (const later of [0, 0.25]) {
      const click = { x: x + 9, y: y + 9, button: "left", clickCount: 1, timestamp: timestamp + later } as const;
      for (const type of ["mousePressed", "mouseReleased"] as const)
        await input.send("Input.dispatchMouseEvent", { type, ...click });
      await page.locator(".row").nth(2).waitFor({ state: "detached" });
    }
    await device.lyra(["rules", "revoke", (await api("rules/list")).at(-1).id]);
    await page.locator(".row").nth(1).waitFor({ state: "detached" });
    expect(await api("rules/list")).toHaveLength(1);
  });

  test("a family comes back as it was, and root warns first", async () => {
    const { url, api } = await startApp();
    const off = async (name: string) =>
      (await api("tools/list"))
        .filter((tool: any) => tool.family === name && !tool.enabled)
        .map((tool: any) => tool.name);
    const three = ["append_file", "edit_file", "write_file"];
    for (const name of three) await api("tools/set", { name, enabled: false });
    const page = await open(url);
    await goTo(page, "tools");
    for (const checked of [true, false]) await page.getByRole("switch", { name: "Workspace files", checked }).click();
    await page.getByRole("switch", { name: "Workspace files", checked: true }).waitFor();
    expect((await off("files")).sort()).toEqual(three);

    await page.getByRole("switch", { name: "Root" }).click();
    await see(page, "Switch root on?");
    await inspectBoth(page, "root");
    await tap(page, "Cancel");
    expect(await off("root")).toEqual(["execute_root_command"]);
    await page.getByRole("switch", { name: "Root" }).click();
    await tap(page, "Switch on");
    await eventually(async () => expect(await off("root")).toEqual([]));
  });

  test("an open list shows what a restore in another process brings", async () => {
    const { url, api, device } = await startApp();
    const { id } = await api("memories/save", { content: "Prefers metric units" });
    const { path } = await api("backup/export");
    await api("memories/delete", { id });
    const page = await open(url);
    await goTo(page, "settings/memories");
    await see(page, "should remember");
    expect(await device.lyra(["backup", "import", path, "--yes"])).toMatchObject({ code: 0 });
    await see(page, "Prefers metric units");
  });
});
