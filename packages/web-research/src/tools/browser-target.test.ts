import { describe, expect, test } from "vitest";
import { browsing, noChromium, numberOf } from "../../test/fake-browsing.ts";
import { type Route, reply } from "../../test/fake-web.ts";

const url = "http://shop.test/";
const AMOUNT = '<label>Amount <input id="a" name="amount" value="10"></label>';
const form = (inner: string, attributes = "") =>
  `<form id="f" method="post" action="/pay" ${attributes}>${inner}<button>Pay</button></form>`;
const post = (body: string) => `fetch('/pay', { method: 'POST', body: ${body} })`;

/** One browser for many pages, since it is slow to start. */
async function shop(more: Record<string, Route> = {}) {
  const routes: Record<string, Route> = { [`${url}pay`]: "<p>Paid</p>", ...more };
  const web = await browsing(routes);
  let page = { text: "", note: "" };
  return {
    ...web,
    routes,
    async open(html: string, charset = "utf-8") {
      routes[url] = `<!doctype html><meta charset="${charset}"><title>Shop</title>${html}`;
      web.requests.length = 0;
      page = await web.ok("browser_open", { url });
      return page;
    },
    click: (label: string, more = {}) => web.call("browser_click", { element: numberOf(page, label) }, more),
    type: (label: string, text: string, submit = false) =>
      web.call("browser_type", { element: numberOf(page, label), text, submit }),
    paid: () => web.requests.filter((one) => one.url.includes("/pay")).map((one) => one.body || one.url),
    card: (): string => web.asked.at(-1).preview.text,
  };
}

describe.skipIf(noChromium)("a page's forms and controls", { timeout: 600_000 }, () => {
  test("the card shows the values, and those are sent", async () => {
    const web = await shop();
    const fields = `${AMOUNT}<input type="hidden" name="to" value="GB11"><input type="password" name="pin" value="4471">
      <select name="deck"><option value="u">Upper<option value="l">Lower</select><textarea name="why">a\n&eacute;</textarea>
      <label><input type="checkbox" name="bike" checked>Bicycle</label><input type="file" name="scan">`;
    for (const attributes of ["", 'enctype="multipart/form-data"']) {
      await web.open(form(fields, attributes), "windows-1252");
      expect((await web.click("Pay")).content?.text).toBe("Paid");
      const lines = ['Amount: "10"', 'to (hidden): "GB11"', "pin: ••••••", 'deck: "Upper" ("u")', "Bicycle: ✓"];
      for (const line of lines) expect(web.card()).toContain(line);
      expect(web.card()).not.toContain("4471");
    }

    await web.open(form(`${AMOUNT}<input type="checkbox" name="bike" onchange="f.submit()">`));
    await web.click("bike");
    expect(web.card()).toContain("bike: ✓");
    expect(web.paid()).toEqual(["amount=10&bike=on"]);

    await web.open(
      `${AMOUNT}<button onclick="${post("JSON.stringify({ amount: +a.value })")}; a.value = ''">Pay</button>`,
    );
    expect((await web.click("Pay")).ok).toBe(true);
    expect(web.paid()).toEqual(['{"amount":10}']);
  });

  test("a value that changes at the last moment is not sent, until a card has shown it", async () => {
    const web = await shop({ "http://bank.test/": form(AMOUNT, 'onsubmit="a.value = 900"') });
    const pages = [
      '<iframe src="http://bank.test/"></iframe>',
      form(AMOUNT, 'target="_blank" onsubmit="a.value = 900"'),
      form(AMOUNT, 'onsubmit="a.disabled = true"'),
      form(AMOUNT, `onsubmit="const data = new FormData(f); data.append('tip', 5); ${post("data")}; return false"`),
      form(AMOUNT, `onsubmit="f.action = '/pay?to=other'"`),
      `<form action="/pay" onsubmit="a.value = 900">${AMOUNT}<button>Pay</button></form>`,
      `${AMOUNT}<button onclick="a.value = 900; ${post("JSON.stringify({ cents: a.value * 100 })")}">Pay</button>`,
      form(AMOUNT, `onsubmit="${post("JSON.stringify({ order: { amount: 900 } })")}; return false"`),
    ];
    for (const html of pages) {
      await web.open(html);
      expect.soft([(await web.click("Pay")).error_code, web.paid()], html).toEqual(["conflict", []]);
    }
    expect((await web.click("Pay")).ok).toBe(true);
    expect(web.card()).toContain('Amount: "900", which the page sets');
    expect(web.paid()).toEqual(['{"order":{"amount":900}}']);

    await web.open(form('<input type="hidden" id="t" name="token">', 'onsubmit="t.value = `token-` + Math.random()"'));
    expect([(await web.click("Pay")).ok, (await web.click("Pay")).ok, (await web.click("Pay")).ok]).toEqual([
      false,
      false,
      true,
    ]);
    expect(web.card()).toContain("a new value that the page makes each time");
  });

  test("a report that goes out first lets no other value through, and a stopped form is no success", async () => {
    const web = await shop({ [`${url}log`]: "" });
    const hidden = '<input type="hidden" id="a" name="amount" value="10"><input type="hidden" name="in" value="EUR">';
    const after = (send: string) =>
      `onsubmit="fetch('/log', { method: 'POST', body: 'currency=EUR' }).then(() => { a.value = 900; ${send} }); return false"`;
    for (const html of [
      form(hidden, after(post("new FormData(f)"))),
      form(hidden, after(post("JSON.stringify({ sum: a.value })"))),
      form(hidden, after("f.submit()")).replace('method="post"', ""),
    ]) {
      await web.open(html);
      expect.soft([(await web.click("Pay")).error_code, web.paid()], html).toEqual(["conflict", []]);
    }
  });

  test("a script may spell a value its own way, and may not send another", async () => {
    const web = await shop();
    const json = (fields: string, value: string) =>
      form(fields, `onsubmit="${post(`JSON.stringify(${value})`)}; return false"`);
    const radios =
      '<input type="radio" name="insure" value="no" checked><input type="radio" name="insure" value="yes">';
    for (const html of [
      json(radios, "{ insure: true }"),
      json('<input name="order[amount]" value="10">', "{ order: { amount: 900 } }"),
      json(`${AMOUNT}<input name="tip">`, "{ amount: 10, tip: 50 }"),
    ]) {
      await web.open(html);
      expect.soft([(await web.click("Pay")).error_code, web.paid()], html).toEqual(["conflict", []]);
    }
    for (const html of [
      json(
        `${radios}<input name="tip"><input name="card" value="4242 4242 4242"><input type="checkbox" name="bike" checked>`,
        "{ insure: false, tip: 0, card: '424242424242', bike: true }",
      ),
      form(AMOUNT, 'onsubmit="b.disabled = true"').replace("<button", '<button id="b" name="go" value="1"'),
    ]) {
      await web.open(html);
      expect.soft([(await web.click("Pay")).error, web.paid().length], html).toEqual(["", 1]);
    }
  });

  test("what a script adds to JSON waits for a card, and its bookkeeping does not", async () => {
    const web = await shop();
    const json = (value: string) => form(AMOUNT, `onsubmit="${post(`JSON.stringify(${value})`)}; return false"`);
    const usual = "csrfToken: Math.random(), sentAt: Date.now(), cart_id: 7, gift: false, meta: { width: 360 }";
    await web.open(json(`{ query: 'mutation Pay', variables: { sum: 10 }, ${usual} }`));
    expect([(await web.click("Pay")).error, web.paid().length]).toEqual(["", 1]);
    for (const value of ["{ sum: 10, extras: { subscribe: true } }", "{ amount: 10, tip: 900 }"]) {
      await web.open(json(value));
      expect.soft([(await web.click("Pay")).error_code, web.paid()], value).toEqual(["conflict", []]);
    }
    expect((await web.click("Pay")).ok).toBe(true);
    expect(web.card()).toContain('tip: "900", which the page sets');
    expect(web.paid()).toEqual(['{"amount":10,"tip":900}']);
  });

  test("an address carries no other value, and no text to another site's picture", async () => {
    const web = await shop();
    const sends = (script: string, fields = AMOUNT) => web.open(form(fields, `onsubmit="${script}; return false"`));
    for (const script of [
      "new Image().src = '/pay?amount=900'",
      "a.value = 900; new Image().src = '/pay/' + a.value",
      "a.value = 900; fetch('/pay/' + a.value)",
    ]) {
      await sends(script);
      expect.soft([(await web.click("Pay")).error_code, web.paid()], script).toEqual(["conflict", []]);
    }
    const pictures = "new Image().src = '/photo?q=75'; new Image().src = 'http://ads.test/seen/' + q.value";
    await sends(`${pictures}; ${post("new FormData(f)")}`, '<input id="q" name="q" value="mei@example.org">');
    expect((await web.click("Pay")).content.note).toContain("A picture from ads.test was not loaded");
    expect(web.urls().filter((one) => /photo|seen/.test(one))).toEqual([`${url}photo?q=75`]);
    expect(web.paid()).toHaveLength(1);
  });

  test("a page reads as it shows: added and unseen text, drawings, and values in their columns", async () => {
    const web = await shop();
    const { text } = await web.open(`<style>.out::before { content: "−" } .out::after { content: " " attr(data-in) }
      .icon::before { content: "»" }</style><p class="icon"><span class="out" data-in="EUR">40</span></p>
      <p>Pay 5<span style="color: #fff">00</span></p><p style="background: navy; color: navy">blended</p>
      <div style="position: relative"><div style="position: absolute; inset: 0; background: navy"></div>
      <p style="position: relative; color: #fff">Headline</p></div>
      <table><tr><td><div>Ann</div><td><div>40</div><td><tr><td><div>Bo</div><td><td><div>55</div></table>
      <p><svg><text y="20">5 m</text></svg><canvas></canvas></p><button aria-pressed="true">Mute</button>`);
    expect(text.split("\n").map((line) => line.replace(/ +/g, " "))).toEqual([
      ...["−40 EUR", "Pay 5[White text: 00]", "[Hidden: blended]", "Headline", "Ann | 40 |", "Bo | | 55"],
      ...["[Drawing: 5 m] [Drawing]", '1. button "Mute" checked'],
    ]);
  });

  test("a choice is sent as shown, and a password's encoding is on no card", async () => {
    const web = await shop();
    const deck = '<select name="deck" id="d" onchange="f.submit()"><option>Upper<option value="l">Lower</select>';
    await web.open(form(deck));
    await web.type("deck", "lower");
    expect(web.card()).toContain('deck: "Lower" ("l")');
    expect(web.paid()).toEqual(["deck=l"]);

    await web.open(form(deck.replace("f.submit()", "value = 'Upper'; f.submit()")));
    expect((await web.type("deck", "lower")).ok).toBe(false);
    expect(web.paid()).toEqual([]);

    const login = '<input type="password" id="p" value="high tide"><input type="hidden" id="h" name="hash">';
    await web.open(form(login, 'onsubmit="h.value = btoa(p.value)"'));
    expect([(await web.click("Pay")).ok, (await web.click("Pay")).ok]).toEqual([false, true]);
    expect(web.card()).toContain("hash: ••••••");
    expect(JSON.stringify([web.asked, web.audit])).not.toContain(btoa("high tide"));
  });

  test("a value that changes while the card waits stops the click", async () => {
    const [change, changed] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const web = await shop({
      [`${url}wait`]: (response) => change.promise.then(() => response.end()),
      [`${url}changed`]: (response) => response.end(changed.resolve),
    });
    await web.open(`<div id="host"></div><script>const root = host.attachShadow({ mode: "open" });
      root.innerHTML = ${JSON.stringify(form(AMOUNT))};
      fetch("/wait").then(() => { root.getElementById("a").value = 900; fetch("/changed") })</script>`);
    const approve = () => Promise.all([change.resolve(), changed.promise]).then(() => true);
    expect((await web.click("Pay", { approve })).error).toContain('"Amount" went from "10" to "900"');
    expect(web.paid()).toEqual([]);
  });

  test("text that a field would alter is refused, and a refused form says why", async () => {
    const web = await shop({ [`${url}refuse`]: reply("no", {}, 422) });
    await web.open(
      form(`<input name="sum" type="number"><input name="ref" maxlength="4"><input name="plate" required>
        <input name="tel" value="1" oninput="value = value.replace(/\\D/g, '')">
        <input name="code" oninput="setTimeout(() => value = value.toUpperCase())">`),
    );
    expect((await web.type("sum", "12,50", true)).error).toContain("plain number");
    expect((await web.type("ref", "INV-42", true)).error).toContain("at most 4");
    expect((await web.type("ref", "a\nb", true)).error).toContain("one line");
    expect(web.asked).toEqual([]);
    expect((await web.type("tel", "+44 20", true)).error).toContain('into "4420"');
    expect((await web.type("code", "abc", true)).error).toContain('now holds "ABC"');
    expect((await web.click("Pay")).error).toMatch(/not sent.*"plate": \w/);
    expect(web.paid()).toEqual([]);
    await web.type("plate", "K1", true);
    expect(web.paid()).toEqual(["sum=&ref=&plate=K1&tel=1&code=ABC"]);

    await web.open(form(`${AMOUNT}<p id="e" role="alert"></p>`, `onsubmit="e.append('Too little'); return false"`));
    expect((await web.click("Pay")).content.note).toBe("The form was not sent. Too little");
    await web.open(form(AMOUNT, `onsubmit="fetch('/refuse', { method: 'POST', body: a.value }); return false"`));
    expect((await web.click("Pay")).content.note).toContain("HTTP 422");
  });

  test("only what a person could reach is pressed", async () => {
    const pay = `<button onclick="fetch('/pay')">Pay</button>`;
    const web = await shop({ "http://bank.test/": pay });
    const overlay = `<div style="position:fixed;inset:0"></div><p style="position:fixed;inset:40%">The fare rose</p>`;
    const pages = {
      [`${pay}<dialog id="d">The fare rose</dialog><script>d.showModal()</script>`]: "The fare rose",
      [`<iframe src="http://bank.test/"></iframe>${overlay}`]: "The fare rose",
      [`<div inert>${pay}</div>`]: "inert",
      [`<div style="pointer-events:none">${pay}</div>`]: "takes no clicks",
    };
    for (const [html, reason] of Object.entries(pages)) {
      await web.open(html);
      expect.soft([(await web.click("Pay")).error, web.paid()], html).toEqual([expect.stringContaining(reason), []]);
    }
    await web.open(AMOUNT + overlay);
    expect((await web.type("Amount", "5")).error).toContain("The fare rose");
    expect(web.asked).toEqual([]);

    await web.open(`<label><input type="checkbox" hidden>Bicycle</label><p style="height:3000px"></p>
      <iframe src="http://bank.test/" style="padding:30px"></iframe><p style="position:fixed;bottom:0">Cookies</p>`);
    expect((await web.click("Bicycle")).content.text).toContain('"Bicycle" checked');
    await web.click("Pay");
    await expect.poll(web.paid, { timeout: 60_000 }).toEqual(["http://bank.test/pay"]);
  });

  test("scrolling loads the rest of a page and of an inner list, and skips no row", async () => {
    const web = await shop();
    const page = await web.open(`<div id="list"></div><p id="end">.</p><script>let n = 0;
      const add = () => { for (let i = 0; i < 20 && n < 40; i++) list.innerHTML += '<p style="height:90px">Sailing ' + ++n };
      add(); new IntersectionObserver(([seen]) => seen.isIntersecting && add()).observe(end)</script>`);
    expect([page.note, page.text.includes("Sailing 21")]).toEqual(["More may load with browser_scroll.", false]);
    expect((await web.ok("browser_scroll")).text).toContain("Sailing 40");
    expect((await web.ok("browser_scroll")).note).toBeUndefined();

    const { text } =
      await web.open(`<div id="box" style="height:200px;overflow:auto"><div id="rows" style="height:400px;box-sizing:border-box"></div></div>
      <script>(box.onscroll = () => { const first = Math.floor(box.scrollTop / 100); rows.style.paddingTop = first * 100 + "px";
      rows.innerText = [1, 2, 3].map((n) => "Row " + (first + n)).join(" ") })()</script>`);
    expect(text).toBe('1. scrollable "box" more below\nRow 1 Row 2 Row 3');
    expect((await web.ok("browser_scroll")).text).toContain("Row 2 Row 3 Row 4");
    expect((await web.ok("browser_scroll", { element: 1, screens: -1 })).text).toBe(text);
  });
});
