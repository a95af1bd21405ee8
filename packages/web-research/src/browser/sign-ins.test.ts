import { describe, expect, test } from "vitest";
import { browsing, noChromium, SLOW } from "../../test/fake-browsing.ts";
import type { Route } from "../../test/fake-web.ts";
import { siteOf } from "./sign-ins.ts";

const PASSWORD = " tide & 潮 ";
const [login, account] = ["http://id.bank.test/", "http://www.bank.test/"];
const html = { "content-type": "text/html; charset=utf-8" };
const routes: Record<string, Route> = {
  [login]: `<meta charset="utf-8"><title>Sign in</title><form action="/in"><input id="p" name="p" type="password" aria-label="Password">
    <button type="button" onclick="p.type = 'text'">Show</button><button>Go</button></form>`,
  [`${login}in`]: (response, { url = "" }) =>
    response
      .writeHead(200, { ...html, "set-cookie": "id=mei; Domain=bank.test; HttpOnly" })
      .end(`You typed [${new URL(url).searchParams.get("p")}]`),
  [account]: (response, { headers }) =>
    response
      .writeHead(200, html)
      .end(
        `<body><script>document.write("${headers.cookie ?? "nobody"} ", localStorage.n = +(localStorage.n ?? 0) + 1)</script>`,
      ),
};

test.each([
  ["https://mail.example.co.uk/", "example.co.uk"],
  ["https://mei.github.io/", "mei.github.io"],
  ["http://192.168.1.2:8080/", "192.168.1.2"],
  ["http://[::1]/", "::1"],
  ["http://nas/", "nas"],
])("the site of %s is %s", async (url, site) => expect(await siteOf(new URL(url))).toBe(site));

describe.skipIf(noChromium)("signing in", SLOW, () => {
  test("the person types the password, which reaches the site and nothing else", async () => {
    const web = await browsing(routes);
    expect((await web.ok("browser_open", { url: login })).note).toBe("This is a sign-in page.");
    expect((await web.call("mark_web_sources", { sources: [{ title: "", url: login }] })).ok).toBe(false);
    const type = (more = {}) => web.call("browser_type", { element: 1, text: "a guess" }, more);
    expect((await type({ ask: undefined })).error_code).toBe("unavailable");
    expect((await type()).error_code).toBe("rejected");
    expect(web.state.privateData).toBeUndefined();

    web.answers.push(PASSWORD, "Only this time");
    const results = [
      await type(),
      await web.ok("browser_click", { element: 2 }),
      await web.ok("browser_click", { element: 3 }),
    ];
    expect(web.questions[1]).toMatchObject({ secret: true, title: "Password for id.bank.test" });
    expect(results[1].text).toContain('1. password "Password" filled');
    expect(results[2]).toMatchObject({ url: `${login}in?p=[secret]`, text: expect.stringContaining("[secret]") });
    expect((await web.call("browser_screenshot")).error_code).toBe("blocked");
    expect(
      web
        .urls()
        .map((url) => new URL(url).searchParams.get("p"))
        .filter(Boolean),
    ).toEqual([PASSWORD]);
    expect(JSON.stringify([results, web.audit, web.asked, web.state])).not.toContain("tide");
    expect(web.state.privateData).toBe(true);

    expect((await web.ok("browser_open", { url: account })).text).toBe("id=mei 1");
    expect((await web.ok("browser_open", { url: account }, { conversation: "other" })).text).toBe("nobody 1");
    expect(web.stored.size).toBe(0);
  });

  test("a sign-in that is kept serves another conversation after a yes, until it is forgotten", async () => {
    const web = await browsing(routes);
    web.answers.push(PASSWORD, "Stay signed in");
    await web.ok("browser_open", { url: login });
    await web.ok("browser_type", { element: 1, text: "", submit: true });
    await web.ok("browser_open", { url: account });
    await web.browser.close();
    expect([...web.stored.keys()]).toEqual(["bank.test"]);

    const later = { conversation: "later", state: {} };
    expect((await web.call("browser_open", { url: account }, { ...later, approve: () => false })).ok).toBe(false);
    expect((await web.ok("read_web_page", { url: account }, later)).text).toBe("nobody 1");
    expect(later.state).not.toHaveProperty("privateData");
    expect((await web.ok("browser_open", { url: account }, later)).text).toBe("id=mei 2");
    expect(later.state).toHaveProperty("privateData", true);

    web.stored.clear();
    expect((await web.ok("browser_open", { url: account }, later)).text).toBe("nobody 1");
    expect(web.stored.size).toBe(0);
  });
});
