import { spawn } from "node:child_process";

/** Hands a URL to the device's browser, without waiting for it. `failed` is called if there is no way to. */
export function openInBrowser(url: string, termux: boolean, failed: () => void): void {
  const program = termux ? "termux-open-url" : process.platform === "darwin" ? "open" : "xdg-open";
  spawn(program, [url], { detached: true, stdio: "ignore" })
    .on("error", failed)
    .on("exit", (code) => code && failed())
    .unref();
}
