import { reasonFor, say, told } from "@lyra/tool-schemas";
import { createBrowser, type WebBrowser } from "@lyra/web-research/browser";
import type { Core } from "../../kernel/core.ts";
import type { Finding } from "../../kernel/finding.ts";
import { signInStore } from "./sign-ins.ts";

export function openBrowser(core: Core): WebBrowser {
  const browser = createBrowser({
    // The browser runs strangers' code, so it gets none of the keys.
    env: core.agentEnv(),
    program: () => core.settings.read().browserPath,
    blocklist: () => core.settings.read().blocklist,
    // A lyra that the agent's own command started is not the owner, and does not get the owner's sign-ins.
    signIns: core.insideAgent ? undefined : signInStore(core),
  });
  core.onClose(browser.close);
  return browser;
}

/** The browser is optional, so its trouble is only a warning. */
export async function tryBrowser(core: Core): Promise<Finding> {
  const browser = openBrowser(core);
  try {
    const { version, sandboxed } = await browser.check();
    const message = say`${version} starts and loads a page${sandboxed ? "" : say`, without its sandbox, which it cannot have here`}.`;
    return { name: "Browser", status: "ok", ...told(message) };
  } catch (error) {
    return { name: "Browser", status: "warn", ...told(reasonFor(error)) };
  } finally {
    await browser.close();
  }
}
