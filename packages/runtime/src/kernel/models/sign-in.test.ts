import { expect, test } from "vitest";
import { openRouter, SIGNED_IN_KEY } from "../../../test/openrouter.ts";
import { phone } from "../../../test/phone.ts";

test("a sign-in's key serves its own address, and is stored with the profile", async () => {
  const [{ baseUrl }, other, p] = [await openRouter(), await openRouter(), phone()];
  const lyra = p.open();
  const { url, returned, done } = await lyra.models.signIn(baseUrl);
  expect(returned("http://127.0.0.1/callback/guessed?code=theirs")).toBe(false);
  await Promise.all([fetch(url), done]);
  await expect(lyra.models.offered({ api: "openai-chat", baseUrl: other.baseUrl })).rejects.toThrow(/No key/);
  await lyra.models.setUp("openrouter", { api: "openai-chat", baseUrl, model: "openrouter/auto" });
  expect(await Array.fromAsync(p.open().session().run("go"))).toContainEqual({
    type: "text",
    text: "Signed and sealed.",
  });
  expect(JSON.stringify([lyra.settings.read(), ...lyra.audit.rows({ last: 9 })])).not.toContain(SIGNED_IN_KEY);
});

test("one that is refused, has the wrong code or is cancelled says so, and closes its port", async () => {
  const { baseUrl, state } = await openRouter();
  const { models } = phone().open();
  const callbackOf = (url: string) => new URL(url).searchParams.get("callback_url") as string;
  state.refuse = true;
  const refused = await models.signIn(baseUrl);
  await fetch(refused.url);
  await expect(refused.done).rejects.toThrow(/access_denied/);
  const wrong = await models.signIn(baseUrl);
  wrong.returned(`${callbackOf(wrong.url)}?code=old`);
  await expect(wrong.done).rejects.toMatchObject({ status: 403, message: expect.stringContaining("Start again") });
  const cancelled = await models.signIn(baseUrl, AbortSignal.abort());
  await expect(cancelled.done).rejects.toMatchObject({ code: "cancelled" });
  await expect(fetch(callbackOf(cancelled.url))).rejects.toThrow();
});
