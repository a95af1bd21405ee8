// The token is never stored. What is kept are keys that a script can sign with, but cannot read or export.
import { signal } from "@preact/signals";

interface Keys {
  id: string;
  /** Checks the server's proof. */
  proving: CryptoKey;
  /** Makes the pass. It has another hash, since `/hello` signs anything with the first. */
  passing: CryptoKey;
}

export const keys = signal<Keys | undefined>(undefined);

const bytes = (text: string): BufferSource => new TextEncoder().encode(text);
const hex = (buffer: ArrayBuffer): string =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
const sign = async (key: CryptoKey, text: string): Promise<string> =>
  hex(await crypto.subtle.sign("HMAC", key, bytes(text)));

async function keysOf(token: string): Promise<Keys> {
  const key = (hash: string): Promise<CryptoKey> =>
    crypto.subtle.importKey("raw", bytes(token), { name: "HMAC", hash }, false, ["sign"]);
  const id = hex(await crypto.subtle.digest("SHA-256", bytes(token))).slice(0, 8);
  return { id, proving: await key("SHA-256"), passing: await key("SHA-512") };
}

function inStore<Result>(work: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("lyra", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("sign-in");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("sign-in", "readwrite");
      const request = work(transaction.objectStore("sign-in"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** Gives whether the keys were stored. Without storage, the sign-in lasts as long as the page. */
export async function keepToken(token: string): Promise<boolean> {
  const made = await keysOf(token);
  const stored = await inStore((store) => store.put(made, "keys")).catch(() => undefined);
  keys.value = made;
  return stored !== undefined;
}

/** Version 1 of the sign-in was the token itself, in `localStorage`. */
async function migrate(): Promise<void> {
  const token = localStorage.getItem("lyra.1.token");
  if (token && (await keepToken(token))) localStorage.removeItem("lyra.1.token");
}

/**
 * Another app could have taken the port while Lyra was down, so the server shows that it knows the token first. Gives a
 * pass that holds until that server stops, or nothing.
 */
export async function passFor({ id, proving, passing }: Keys): Promise<string | undefined> {
  const nonce = crypto.randomUUID();
  const response = await fetch(`/hello?nonce=${nonce}&id=${id}&challenge`);
  const { proof, challenge } = response.ok ? await response.json().catch(() => ({})) : ({} as Record<string, string>);
  return proof === (await sign(proving, nonce)) ? sign(passing, challenge) : undefined;
}

async function load(): Promise<void> {
  await migrate();
  keys.value ??= await inStore<Keys | undefined>((store) => store.get("keys")).catch(() => undefined);
}

let settled = load();

/** Any page can link here, so a token in an address replaces the kept one only if it works. */
export function offerToken(offered: string): void {
  async function consider(): Promise<void> {
    if (!keys.value || (await passFor(await keysOf(offered)).catch(() => undefined))) await keepToken(offered);
  }
  settled = settled.then(consider);
}

export const currentKeys = (): Promise<Keys | undefined> => settled.then(() => keys.peek());
