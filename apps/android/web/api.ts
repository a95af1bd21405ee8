import { signal } from "@preact/signals";
import type { Api } from "../src/api/index.ts";
import { stored } from "./stored.ts";
import { t } from "./text/translate.ts";

export type Input<Name extends keyof Api> = Parameters<Api[Name]["run"]>[0];
export type Output<Name extends keyof Api> = Awaited<ReturnType<Api[Name]["run"]>>;

export const token = stored("token", "");
/** `locked` means that what listens on the port does not know the token. */
export const connection = signal<"connecting" | "open" | "lost" | "locked">("connecting");

export class ApiError extends Error {
  code?: string;
  content?: unknown;
  /** The input that is at fault. */
  field?: string;
}

const hex = (bytes: ArrayBuffer): string =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Another app could have taken the port while Lyra was down, so the server shows that it knows the token first. */
async function serverKnows(secret: string): Promise<boolean> {
  if (!secret) return false;
  const { subtle } = crypto;
  const nonce = crypto.randomUUID();
  const bytes = (text: string): BufferSource => new TextEncoder().encode(text);
  const id = hex(await subtle.digest("SHA-256", bytes(secret))).slice(0, 8);
  const key = await subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const response = await fetch(`/hello?nonce=${nonce}&id=${id}`);
  return response.ok && (await response.json()).proof === hex(await subtle.sign("HMAC", key, bytes(nonce)));
}

/** Any page can link here, so a token in an address replaces the kept one only if it works. */
export async function offerToken(offered: string): Promise<void> {
  if (!token.value || (await serverKnows(offered))) token.value = offered;
}

function unreachable(): never {
  throw new Error(t("Lyra is not running."));
}

/** The header that opens `/api/`, once the server has proved itself. */
export async function authorization(): Promise<string> {
  const secret = token.peek();
  if (connection.peek() !== "open" && !(await serverKnows(secret).catch(unreachable))) {
    if (secret === token.peek()) connection.value = "locked";
    throw new Error(t("This browser is not signed in."));
  }
  return `Bearer ${secret}`;
}

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const headers = { Authorization: await authorization() };
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch(() => {
    init?.signal?.throwIfAborted();
    return unreachable();
  });
  if (response.ok) return response;
  const { error, code, content, field } = await response.json();
  throw Object.assign(new ApiError(error), { code, content, field });
}

export async function call<Name extends keyof Api>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  return (await request(name, { method: "POST", body: JSON.stringify(input), signal })).json();
}
