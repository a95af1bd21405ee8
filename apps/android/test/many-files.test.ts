import { expect, test } from "vitest";
import { eventually, see, send, sharedBrowser, startApp, tap } from "./app.ts";
import { inspect } from "./inspect.ts";

const { missing, open } = sharedBrowser();

test.skipIf(missing)("2,000 files are one sheet with totals first, and one undo", async () => {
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
  await sheet.getByRole("button", { name: /^Show more/ }).click();
  await see(page, "Photos/IMG_1001.jpg");
  await tap(page, "Approve");
  await see(page, "Sorted.");
  await inspect(page, "many-files-done");

  await tap(page, "Undo");
  await see(page, "2,000 files moved");
  await tap(page, "Approve");
  await eventually(() => expect([device.has("Photos/IMG_0.mp4"), device.has("Photos/jpg")]).toEqual([true, false]));
});
