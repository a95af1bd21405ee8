import fs from "node:fs";
import { identify } from "@lyra/platform/process";
import { showNotification } from "@lyra/platform/termux";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { phone } from "../../test/phone.ts";

const node = (fields: Record<string, string | boolean>, top: number, ...children: string[]) => {
  const all = { package: "com.example.mail", bounds: `[0,${top}][1000,${top + 100}]`, ...fields };
  const attributes = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<node ${attributes.join(" ")}>${children.join("")}</node>`;
};
const dump = (...nodes: string[]) =>
  `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="0">${node({ bounds: "[0,0][1000,2000]" }, 0, ...nodes)}</hierarchy>`;

const SIGN_IN = dump(
  node({ text: "登录 &amp; more&#10;2. button" }, 0),
  node({ class: "android.widget.EditText", "resource-id": "app:id/email", focused: true }, 100),
  node({ password: true, text: "hunter2", "content-desc": "hunter2" }, 200, node({ text: "hunter2" }, 200)),
  node({ clickable: true }, 300, node({ text: "Sign in" }, 300), node({ text: "Fast" }, 300)),
  node({ checkable: true, checked: false, text: "Remember", enabled: false }, 400),
  node({ text: "Out of sight", bounds: "[0,0][0,0]" }, 0),
);

async function inSession(conversation?: string) {
  const audit: unknown[] = [];
  const p = phone({}, { audit: { append: (entry) => void audit.push(entry) } });
  p.install("usr/bin", "rish");
  p.install("system", "uiautomator", "dumpsys", "input", "cmd", "am");
  p.write("screen.xml", SIGN_IN);
  const { session_id } = (await p.call("device_start_session", { purpose: "Sign in" }, { conversation })).content;
  const act = (name, args = {}, more = {}) =>
    p.call(`device_${name}`, { session_id, ...args }, { approve: () => false, conversation, ...more });
  return { ...p, act, audit };
}

describe("a device session", () => {
  it("lists the screen, hides passwords, and acts without asking again", async () => {
    const p = await inSession();
    expect((await p.act("read_screen")).content.split("\n")).toEqual([
      "com.example.mail, 1000x2000",
      '1. text "登录 & more 2. button" @500,50',
      '2. field "(email)" focused @500,150',
      "3. password @500,250",
      '4. button "Sign in · Fast" @500,350',
      '5. switch "Remember" off disabled @500,450',
    ]);
    await p.act("tap", { element: 4 });
    await p.act("tap", { x: 0, y: 7 });
    await p.act("swipe", { x1: 1, y1: 2, x2: 3, y2: 4 });
    await p.act("press_key", { key: "KEYCODE_Back" });
    expect(p.read("touches")).toBe("tap 500 350\ntap 0 7\nswipe 1 2 3 4 300\nkeyevent KEYCODE_BACK\n");
  });

  it("types text as it is, or says why not", async () => {
    const p = await inSession();
    const text = `it's "100%sure" $(id); a & b % s`;
    await p.act("type", { text });
    expect((await p.act("type", { text: "a\nb" })).error).toContain("one line at a time");
    expect((await p.act("type", { text: "你好" })).error).toContain("pkg install termux-api");
    expect((await p.act("press_key", { key: "constructor" })).error_code).toBe("bad_arguments");
    expect(p.read("typed")).toBe(text);
    expect(JSON.stringify(p.audit)).toContain(`Type ${text.length} characters`);
    expect(JSON.stringify(p.audit)).not.toContain("sure");
  });

  it("pastes Chinese, and leaves the clipboard as it was or says that it is not", async () => {
    const p = await inSession();
    p.program("usr/bin/termux-clipboard-set", 'cat >"$PHONE/clipboard"');
    p.program("usr/bin/termux-clipboard-get", 'cat "$PHONE/clipboard"');
    p.write("clipboard", "mine");
    await p.act("type", { text: "你好 %s\\n" });
    expect([p.read("typed"), p.read("clipboard")]).toEqual(["你好 %s\\n", "mine"]);
    p.program("usr/bin/termux-clipboard-get", "true");
    expect((await p.act("type", { text: "é" })).content).toContain("still on the clipboard");
    p.write("screen.xml", dump(node({ password: true, focused: true }, 0)));
    await p.act("type", { text: "密码" });
    expect([p.read("typed"), p.read("clipboard")]).toEqual(["你好 %s\\né密码", ""]);
    p.write("front", "com.termux");
    expect([(await p.act("type", { text: "好" })).error_code, p.read("clipboard")]).toEqual(["blocked", ""]);
    expect(JSON.stringify(p.audit)).not.toContain("密码");
  });

  it("opens an app by its launcher activity", async () => {
    const p = await inSession();
    const open = async (name) => [(await p.act("open_app", { package: name })).error_code, p.read("opened")];
    expect(await open("com.example.broken")).toEqual(["failed", undefined]);
    expect(await open("com.example.maps")).toEqual([undefined, "com.example.maps/.Shell$Home\n"]);
    expect(await open("com.example.two")).toEqual([undefined, "com.example.two/.First\n"]);
  });

  it("pages through a long screen, and reports one that cannot be dumped", async () => {
    const p = await inSession();
    p.write("screen.xml", dump(...Array.from({ length: 90 }, (_, row) => node({ text: `Row ${row}` }, row))));
    expect((await p.act("read_screen")).content).toMatch(/\n80\. .*\n10 more: read again with offset 80\.$/);
    expect((await p.act("read_screen", { offset: 89 })).content).toMatch(/\n90\. text "Row 89" \S+$/);
    fs.rmSync(p.at("screen.xml"));
    expect((await p.act("read_screen")).error).toContain("could not get idle state");
  });

  it("brings back a screenshot byte for byte", async () => {
    const p = await inSession();
    const png = Buffer.from("89504e470d0a1a0a0000000d4948445200000438000009600806", "hex");
    fs.writeFileSync(p.at("shot.png"), png);
    p.program("system/screencap", 'echo "[Warning] Multiple displays were found"; cat "$PHONE/shot.png"');
    expect(await p.act("screenshot")).toMatchObject({
      content: expect.stringContaining("1080x2400"),
      media: [{ mime_type: "image/png", data: png.toString("base64") }],
    });
  });

  it("does not tap when the element or the window has changed", async () => {
    const p = await inSession();
    await p.act("read_screen");
    p.write("screen.xml", SIGN_IN.replace("Sign in", "Delete account"));
    expect((await p.act("tap", { element: 4 })).error_code).toBe("conflict");
    p.write("next-front", "com.termux");
    expect((await p.act("tap", { x: 1, y: 1 })).error_code).toBe("conflict");
    expect(p.read("touches")).toBeUndefined();
  });

  it("cannot reach an Approve button", async () => {
    const p = await inSession();
    const tap = async () => (await p.act("tap", { x: 1, y: 1 })).error_code;
    p.person.deciding = true;
    expect(await tap()).toBe("blocked");
    p.person.deciding = false;
    p.write("front", "com.termux");
    expect(await tap()).toBe("blocked");
    expect((await p.act("open_app", { package: "com.termux" })).error_code).toBe("blocked");
    expect((await p.act("open_app", { package: "com.example.absent" })).error_code).toBe("not_found");
    expect((await p.act("open_app", { package: "com.android.chrome" })).ok).toBe(true);
    p.write("screen.xml", dump(node({ class: "android.webkit.WebView", text: "Lyra" }, 0)));
    expect(await tap()).toBe("blocked");
    fs.rmSync(p.at("screen.xml"));
    expect(await tap()).toBe("blocked");
    expect(p.read("touches")).toBeUndefined();
  });

  it("holds only for its conversation, until it expires or ends", async () => {
    const p = await inSession("mine");
    for (const conversation of ["other", undefined]) {
      expect((await p.act("read_screen", {}, { conversation })).error_code).toBe("not_found");
    }
    vi.setSystemTime(Date.now() + 11 * 60_000);
    onTestFinished(() => void vi.useRealTimers());
    expect((await p.act("read_screen")).error).toContain("expired");
    vi.useRealTimers();
    expect((await p.act("end_session")).ok).toBe(true);
    expect((await p.act("read_screen")).error_code).toBe("not_found");
  });
});

describe("device information", () => {
  it("gives hardware and battery", async () => {
    const p = phone();
    p.program("usr/bin/getprop", '[ "$1" != ro.product.model ] || echo "Pixel 8"');
    p.program("usr/bin/termux-battery-status", `echo '{"percentage": 81}'`);
    expect((await p.call("get_device_hardware_info")).content).toMatchObject({
      model: "Pixel 8",
      battery: { percentage: 81 },
    });
  });

  it("falls back to GPS, and explains a missing permission or app", async () => {
    const p = phone();
    const location = () => p.call("get_current_location");
    expect((await location()).error).toContain("pkg install termux-api");
    p.program(
      "usr/bin/termux-location",
      `[ $2 = gps ] && echo '{"latitude": 1.5, "elapsedMs": 2100}' || echo '{"API_ERROR": "No fix"}'`,
    );
    expect((await location()).content).toEqual({ latitude: 1.5, age_seconds: 2 });
    p.program("usr/bin/termux-location", `echo '{"error": "Please grant the following permission"}'`);
    expect((await location()).error_code).toBe("unavailable");
    p.program("usr/bin/termux-location", "sleep 99");
    p.program("usr/bin/pm", "exit 1");
    expect((await location()).error).toContain("app is not installed");
  });

  it("lists apps by page, past a refusal", async () => {
    const p = phone();
    p.program(
      "usr/bin/cmd",
      `case "$*" in *"-3 --user 0") printf 'package:%s\\r\\n' c.Mail b.mail a.maps ;; *) echo Failure >&2; exit 2 ;; esac`,
    );
    const { content } = await p.call("list_installed_apps", { scope: "user", query: "MAIL", limit: 1 });
    expect(content).toEqual({ total: 2, apps: ["b.mail"], next_offset: 1 });
  });
});

it("keeps a notification's text out of its actions, and gives up on one that hangs", async () => {
  const p = phone();
  const notification = { id: "n", title: "-t", text: "$(id)\n", buttons: [{ label: "No", run: ["/my lyra", "no"] }] };
  expect(await showNotification(notification, p.options.env)).toBe(false);
  p.program("usr/bin/termux-notification", `printf '%s|' "$@" >"$PHONE/shown"; sleep 99 & echo $! >"$PHONE/pid"; wait`);
  expect(await showNotification(notification, p.options.env)).toBe(false);
  expect(p.read("shown")).toBe(
    "--id|n|--title| -t|--content|$(id)\\n|--alert-once|--button1|No|--button1-action|'/my lyra' no|",
  );
  await expect.poll(() => identify(Number(p.read("pid")))).toBeUndefined();
});
