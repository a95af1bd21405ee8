import { spawn } from "node:child_process";

/** Hands a URL to the device's browser, without waiting for it. `failed` is called if there is no way to. */
export function openInBrowser(url: string, termux: boolean, failed: () => void): void {
  const program = termux ? "termux-open-url" : process.platform === "darwin" ? "open" : "xdg-open";
  spawn(program, [url], { detached: true, stdio: "ignore" })
    .on("error", failed)
    .on("exit", (code) => code && failed())
    .unref();
}

/**
 * Brings the Android app to the front, at `place` as in an address's fragment. The app starts its own server.
 * Gives false where it is not installed.
 */
export async function openInApk(place: string): Promise<boolean> {
  const { runProgram } = await import("@lyra/platform/termux");
  const start = runProgram(["am", "start", "-n", "app.lyra.shell/.MainActivity", "--es", "place", place], {
    env: process.env,
    seconds: 10,
  });
  // `am` can fail and still exit with 0.
  return start.then(
    ({ stdout, stderr }) => stdout.includes("Starting") && !/Error|Exception/.test(stdout + stderr),
    () => false,
  );
}
