import { expect, test } from "vitest";
import { eventually, see, send, sharedBrowser, startApp, tap } from "./app.ts";
import { inspect, inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();

test.skipIf(missing)(
  "2,000 files are one sheet with totals first, and one undo",
  async () => {
    const names = Array.from({ length: 2000 }, (_, index) => `Photos/IMG_${index}.${index % 4 ? "jpg" : "mp4"}`);
    const changes = [{ action: "move", from: "Photos", glob: "*", to: "Photos/{ext}/" }];
    const files = Object.fromEntries(names.map((name) => [name, ""]));
    const { url, device } = await startApp([[["change_files", { changes }]], "Sorted."], files);
    const page = await open(url);
    await send(page, "Sort them");
    await see(page, "1,500 to Photos/jpg/");
    const sheet = page.getByRole("dialog");
    expect(await sheet.textContent()).not.toContain("IMG_");
    await inspect(page, "many-files");
    await sheet.getByText("Move: 2,000").click();
    await tap(page, "Show more (1,900 left)");
    await eventually(async () => expect(await sheet.locator(".moved").count()).toBe(200));
    await tap(page, "Approve");
    await see(page, "Sorted.");
    await see(page, "Moved 2,000 files in Photos");
    await page.getByText("Moved: 2,000").click();
    await see(page, "Moved from Photos/IMG_1.jpg");
    await inspectBoth(page, "many-files-done");

    await tap(page, "Undo");
    await page.getByRole("searchbox").fill(".MP4");
    await page.getByRole("checkbox", { name: "All that match (500)" }).uncheck();
    await inspectBoth(page, "many-files-undo");
    await tap(page, "Undo 1,500 of 2,000");
    await see(page, "Undone in part");
    expect(["IMG_1.jpg", "jpg", "mp4/IMG_0.mp4"].map((name) => device.has(`Photos/${name}`))).toEqual([
      true,
      false,
      true,
    ]);
    await tap(page, "Undo");
    await tap(page, "Undo 500 of 500");
    await eventually(() => expect([device.has("Photos/IMG_0.mp4"), device.has("Photos/mp4")]).toEqual([true, false]));
  },
  300_000,
);
