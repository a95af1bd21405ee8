// Reading replies: their Markdown, finding one, and keeping one's place.
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { eventually, goTo, see, send, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";
import { slowReply, store } from "./replies.ts";

const { missing, open } = sharedBrowser();
const CHINESE = `大约3~5天，7~10天也行，~~不要~~了。见https://example.com/a。然后看https://zh.wikipedia.org/wiki/北京，好吗？

**注意：**删除前先备份 &rarr; 完成 &#x202E; &lt;b&gt;

| 城市 | 交通方式 | 住宿建议 | 主要景点 | 注意事项 |
|-|-|-|-|-|
| 北京 | 高铁或者飞机均可 | 住在二环以内比较方便 | 故宫<br>长城 | 需要提前七天在网上预约门票 |`;

const heightOf = async (page: Page, text: string) =>
  (await page.getByText(text, { exact: true }).boundingBox())?.y ?? -1;
const inView = (page: Page, text: string) =>
  eventually(async () => expect(Math.abs((await heightOf(page, text)) - 330)).toBeLessThan(280));
const turns = (count: number) =>
  Array.from({ length: count }, (_, turn) => [`Message ${turn}`, `**Reply ${turn}**\n\n- one\n- two`]).flat();

describe.skipIf(missing)("reading the chat", { timeout: 180_000 }, () => {
  test("Chinese Markdown is drawn as it was meant", async () => {
    const page = await open((await startApp([CHINESE])).url);
    await send(page, "去北京要几天？");
    await see(page, "tokens in");
    const texts = (selector: string) => page.locator(`.prose ${selector}`).allInnerTexts();
    expect((await texts("p")).join()).toMatch(/^大约3~5天，7~10天也行.*注意：删除前先备份 → 完成 \\u\{202E\} <b>$/);
    expect([await texts("del"), await texts("strong")]).toEqual([["不要"], ["注意："]]);
    expect(await texts("a")).toEqual(["https://example.com/a", "https://zh.wikipedia.org/wiki/北京"]);
    expect(await texts("td")).toContain("故宫\n长城");
    expect((await page.locator("tbody tr").boundingBox())?.height).toBeLessThan(70);
    await inspectBoth(page, "chinese");
  });

  test("a search gives each conversation once, opens at the match, and is still there after Back", async () => {
    const { url, device } = await startApp();
    await store(device, "old", ["Hello", "Tea in Kyoto", ...turns(150)]);
    await store(device, "many", Array(60).fill("Kyoto again"));
    const page = await open(url);
    await goTo(page, "conversations");
    await page.getByRole("searchbox").fill("kyoto");
    await see(page, "Tea in Kyoto");
    expect(await page.locator(".row").count()).toBe(2);
    await inspectBoth(page, "search");
    await page.getByText("Tea in Kyoto").click();
    await page.locator(".thread").waitFor();
    await inView(page, "Tea in Kyoto");
    expect(await page.evaluate(`[...CSS.highlights.get("match")].map(String)`)).toEqual(["Kyoto"]);
    await inspectBoth(page, "search-hit");
    await page.goBack();
    expect(await page.getByRole("searchbox").inputValue()).toBe("kyoto");
  });

  test("a reply is followed from its end, and leaves a reader who scrolled away where they are", async () => {
    const lines = (from: number) => Array.from({ length: 40 }, (_, line) => `Line ${from + line}\n\n`).join("");
    const slow = slowReply(lines(0));
    const { url, api } = await startApp([slow.reply]);
    const page = await open(url);
    await send(page, "Go");
    await inView(page, "Line 39");
    await page.evaluate(`document.querySelector(".thread").scrollBy(0, -600)`);
    await page.getByRole("button", { name: "Go to the newest" }).waitFor();
    const place = await heightOf(page, "Line 15");
    const list = await page.context().newPage();
    await list.goto(new URL("/#/conversations", url).href);
    await see(list, "Running");

    slow.finish(lines(40));
    await page.locator(".working").waitFor({ state: "detached" });
    expect(await heightOf(page, "Line 15")).toBe(place);
    await list.getByText("Running").waitFor({ state: "detached" });
    const [{ id }] = await api("conversations/list", { limit: 1 });
    await goTo(page, "settings");
    await see(page, "Theme");
    await goTo(page, `chat/${id}`);
    await eventually(async () => expect(await heightOf(page, "Line 15")).toBe(place));
    await tap(page, "Go to the newest");
    await inView(page, "Line 79");
  });

  test("a conversation of 1,000 messages opens at its end, and scrolls back to its start without a jump", async () => {
    const { url, device } = await startApp();
    await store(device, "long", turns(500));
    const page = await open(url);
    await goTo(page, "chat/long");
    await inView(page, "Reply 499");
    expect(await page.locator(".message").count()).toBeLessThan(110);
    const toTop = () => page.evaluate(`document.querySelector(".thread").scrollTo(0, 0)`);
    await toTop();
    await see(page, "Message 449");
    await inView(page, "Message 450");
    for (let shown = 150; shown <= 500; shown += 50) {
      await toTop();
      await eventually(async () => expect(await page.locator(".mine").count()).toBeGreaterThanOrEqual(shown));
      await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))");
    }
    expect(await page.locator(".mine .bubble").first().textContent()).toBe("Message 0");
  });
});
