import { describe, expect, test } from "vitest";
import { browsing, noChromium, numberOf, SLOW } from "../../test/fake-browsing.ts";
import { reply } from "../../test/fake-web.ts";

const url = "http://ferry.test/";
const FORM = `<meta charset="utf-8"><title>Book</title><h1>Ferries</h1><p hidden>unseen</p><link rel="stylesheet" href="/css">
  <p class="gone">planted</p><table><tr><td>Pier<td>7</table>
  <form method="post" action="/book"><label>Name <input name="who" value="old"></label>
  <label>Deck <select name="deck"><option>Upper<option value="low">Lower deck</select></label>
  <input type="date" name="day" aria-label="Day"><label><input type="checkbox" name="bike"> Bicycle</label>
  <button>Book</button><button disabled>Pay</button></form>`;

describe.skipIf(noChromium)("clicking and typing", SLOW, () => {
  test("a form is read as it shows, filled in and sent, and each card names the site and the control", async () => {
    const web = await browsing({
      [url]: FORM,
      [`${url}css`]: reply(".gone { display: none }", { "content-type": "text/css" }),
      [`${url}book`]: "<p>Booked</p>",
    });
    const page = await web.ok("browser_open", { url });
    expect(page.text.split("\n")).toEqual([
      ...["Ferries", "Pier | 7", "Name", '1. textbox "Name" = "old"', "Deck"],
      '2. select "Deck" = "Upper" of Upper | Lower deck',
      ...['3. date "Day"', '4. checkbox "Bicycle"', "Bicycle", '5. button "Book"', '6. button "Pay" disabled'],
    ]);
    expect(web.asked).toEqual([]);
    await web.ok("browser_type", { element: 1, text: "梅 Mei" });
    web.state.privateData = true;
    await web.ok("browser_type", { element: 2, text: "lower  DECK" });
    expect((await web.call("browser_type", { element: 3, text: "1 May" })).error).toContain("2030-12-31");
    await web.ok("browser_type", { element: 3, text: "2030-05-01" });
    expect((await web.ok("browser_click", { element: 4 })).text).toContain('4. checkbox "Bicycle" checked');
    expect((await web.call("browser_click", { element: 6 })).error).toContain("disabled");
    expect((await web.call("browser_click", { element: 9 })).error_code).toBe("not_found");
    expect((await web.call("browser_screenshot")).media[0].data).toMatch(/^\/9j\//);
    expect(await web.ok("browser_click", { element: 5 })).toMatchObject({ url: `${url}book`, text: "Booked" });

    const sent = new URLSearchParams(web.requests.find(({ body }) => body)?.body);
    expect(Object.fromEntries(sent)).toEqual({ who: "梅 Mei", deck: "low", day: "2030-05-01", bike: "on" });
    expect(web.asked[0]).toMatchObject({ risk: "changes", summary: 'Type "梅 Mei" into textbox "Name" on ferry.test' });
    expect(web.asked[0].preview.text).toContain("This text leaves the device: ferry.test");
    expect(JSON.stringify(web.asked[0])).not.toContain("send-private-data");
    expect(JSON.stringify(web.asked[1])).toMatch(/send-private-data/);
    expect(web.asked.at(-1).summary).toBe('Click button "Book" on ferry.test');

    await web.ok("browser_open", { url: `${url}#private-words` });
    expect(web.asked.at(-1).preview.text).toContain("fragment");
    await web.ok("browser_close");
    expect((await web.call("browser_read")).error_code).toBe("not_found");
  });

  test("frames, shadow roots, questions and new windows", async () => {
    const web = await browsing({
      [url]: `<div id="host"></div><iframe src="http://pay.test/"></iframe><iframe hidden src="http://pay.test/"></iframe>
        <a href="/next" target="_blank">Onward</a>
        <p><button onclick="if (confirm('Sure?')) this.outerHTML = 'Deleted'">Delete</button></p>
        <script>host.attachShadow({ mode: "open" }).innerHTML = "<p>In the shade</p>"</script>`,
      "http://pay.test/": `<form action="/paid"><input name="n" placeholder="Voucher"></form>`,
      "http://pay.test/paid": "Paid",
      [`${url}next`]: "The next page",
    });
    const page = await web.ok("browser_open", { url });
    expect(page.text).toContain("In the shade");
    expect(page.text.match(/\[In a frame from pay.test\]/g)).toHaveLength(1);
    await web.ok("browser_type", { element: numberOf(page, "Voucher"), text: "A1", submit: true });
    await web.until(/Paid/);
    expect(web.asked[0].summary).toContain("on pay.test");

    const element = numberOf(page, "Delete");
    expect((await web.ok("browser_click", { element })).note).toContain('"Sure?", and got Cancel');
    const { text } = await web.ok("browser_click", { element });
    expect(web.asked.at(-1).preview.text).toContain("the answer is OK");
    expect(text).toContain("Deleted");
    await web.ok("browser_click", { element: numberOf(page, "Onward") });
    await web.until(/The next page/);
  });

  test("a control that changes while the card is up is left alone", async () => {
    const [change, changed] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const web = await browsing({
      [url]: `<button id="b" onclick="fetch('/clicked')">Preview</button>
        <script>fetch("/wait").then(() => { b.textContent = "Buy"; fetch("/changed") })</script>`,
      [`${url}wait`]: (response) => change.promise.then(() => response.end()),
      [`${url}changed`]: (response) => response.end(changed.resolve),
    });
    await web.ok("browser_open", { url });
    const approve = () => Promise.all([change.resolve(), changed.promise]).then(() => true);
    expect((await web.call("browser_click", { element: 1 }, { approve })).error_code).toBe("conflict");
    expect(web.urls()).not.toContain(`${url}clicked`);
  });
});
