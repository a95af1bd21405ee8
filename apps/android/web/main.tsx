import { effect } from "@preact/signals";
import { render } from "preact";
import { call, connection } from "./api.ts";
import { App } from "./app.tsx";
import { addToDraft } from "./chat/draft.ts";
import { conversation, go, readAddress } from "./route.ts";
import { takeShares } from "./shares.ts";
import { language, loadChinese } from "./text/translate.ts";
import { followAppearance } from "./theme.ts";
import { report } from "./ui/messages.tsx";
import { watch } from "./watch.ts";

async function receiveShares(): Promise<void> {
  for await (const share of takeShares()) {
    go("chat", conversation.value);
    await addToDraft(share);
  }
}

/** Tells the server the reader's language, for notifications. */
function shareLanguage(): void {
  let told = "";
  effect(() => {
    if (connection.value !== "open" || language.value === told) return;
    told = language.value;
    call("language/set", { language: language.value }).catch(() => (told = ""));
  });
}

async function keepPage(): Promise<void> {
  const worker = navigator.serviceWorker;
  await worker.register("/worker.js");
  if (worker.controller) return;
  const { active } = await worker.ready;
  active?.postMessage(performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname));
}

// Whatever a tap set going ends here if it fails, so no handler needs a catch of its own.
addEventListener("unhandledrejection", ({ reason }) => report(reason));
addEventListener("hashchange", readAddress);
addEventListener("lyra-share", receiveShares);
readAddress();
followAppearance();
watch();
shareLanguage();
await loadChinese("first").catch(() => {});
render(<App />, document.body);
void receiveShares();
// The Android app checks the server itself, and must never be shown a kept page in place of that.
if (!window.LyraShell) keepPage().catch(() => {});
