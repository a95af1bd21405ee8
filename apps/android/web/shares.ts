/** The cache in which the service worker leaves what was shared with the installed web app. */
export const SHARES = "shares";

export interface Share {
  text: string;
  files: File[];
}

declare global {
  interface Window {
    /** There inside the Android app. `takeShare` gives JSON, or nothing. */
    LyraShell?: {
      takeShare(): string;
      save?(url: string, name: string, type: string): void;
      share?(url: string, name: string, type: string): void;
      addShortcut?(script: string): boolean;
    };
  }
}

function fromShell(json: string): Share {
  type Sent = { text?: string; files?: { name: string; type: string; data: string }[] };
  const { text = "", files = [] }: Sent = JSON.parse(json);
  const bytes = (data: string): BlobPart => Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  return { text, files: files.map(({ name, type, data }) => new File([bytes(data)], name, { type })) };
}

function fromForm(form: FormData): Share {
  const parts = ["title", "text", "url"].map((name) => String(form.get(name) ?? ""));
  return {
    // Apps often give the same title or link twice.
    text: parts.reduce((text, part) => (text.includes(part) ? text : `${text}\n${part}`)).trim(),
    files: form.getAll("files").filter((file): file is File => file instanceof File && file.name !== ""),
  };
}

/** Whatever other apps have shared since the last look. */
export async function* takeShares(): AsyncGenerator<Share> {
  const json = window.LyraShell?.takeShare();
  if (json) yield fromShell(json);
  const cache = await window.caches?.open(SHARES);
  for (const key of (await cache?.keys()) ?? []) {
    const kept = await cache.match(key);
    if (kept && (await cache.delete(key))) yield fromForm(await kept.formData());
  }
}
