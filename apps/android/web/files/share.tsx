import { formatBytes } from "@lyra/platform";
import type { VNode } from "preact";
import { call } from "../api.ts";
import { t } from "../text/translate.ts";
import { save } from "../transfer.ts";
import { Button } from "../ui/controls.tsx";

// Chrome's own limit. The Android app has none.
const MOST_SHARED_BYTES = 50 * 1024 * 1024;

export const download = async (path: string): Promise<void> => save(await call("files/link", { path }));

export const canShare = (): boolean => (window.LyraShell ? !!window.LyraShell.share : "share" in navigator);

async function share(path: string): Promise<void> {
  const { url, name, type, size } = await call("files/link", { path });
  if (window.LyraShell?.share) return window.LyraShell.share(url, name, type);
  if (size > MOST_SHARED_BYTES) {
    throw new Error(t("A browser shares files up to {}. Download it instead.", formatBytes(MOST_SHARED_BYTES)));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error((await response.json()).error);
  await navigator.share({ files: [new File([await response.blob()], name, { type })] }).catch((error: Error) => {
    throw error.name === "AbortError" ? error : new Error(t("This browser cannot share it. Download it instead."));
  });
}

interface ShareButtonProps {
  path: string;
  look?: "quiet" | "bare";
  onShared?(): void;
}

/** Offers a file to other apps. Where the browser cannot, it is not shown. */
export function ShareButton({ path, look, onShared }: ShareButtonProps): VNode | null {
  if (!canShare()) return null;
  return <Button look={look} icon="share" label={t("Share")} onClick={() => share(path).then(onShared)} />;
}
