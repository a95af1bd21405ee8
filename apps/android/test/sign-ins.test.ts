import { expect, test } from "vitest";
import { freePort } from "../../../test/serve.ts";
import { PASSWORD, signInSite } from "../../../test/sign-in-site.ts";
import { phone } from "../../cli/test/phone.ts";
import { goTo, see, send, serveOn, sharedBrowser, tap } from "./app.ts";

const { missing, open } = sharedBrowser();

test.skipIf(missing)(
  "a password is typed in a masked field, and its sign-in can be forgotten",
  { timeout: 240_000 },
  async () => {
    const { origin, model, env } = await signInSite();
    const { url } = await serveOn(phone({}, env), await freePort(), { url: origin });
    const page = await open(url);
    page.setDefaultTimeout(60_000);
    await send(page, "Sign in");
    await tap(page, "Approve");
    await see(page, "The model does not see it");
    await tap(page, "Approve");
    const field = page.locator("input[type=password]");
    await field.fill(PASSWORD);
    expect(await page.getByLabel("Message").isDisabled()).toBe(true);
    await field.press("Enter");
    await tap(page, "Stay signed in");
    await see(page, "You are in.");
    expect(JSON.stringify(model.requests)).toContain("berth is number 12");
    expect(JSON.stringify(model.requests) + (await page.content())).not.toContain(PASSWORD);

    await goTo(page, "settings/sign-ins");
    await tap(page, "Remove 127.0.0.1");
    await tap(page, "Remove");
    await see(page, "are listed here");
  },
);
