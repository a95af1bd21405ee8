import { signal } from "@preact/signals";
import type { Api } from "../src/api/index.ts";
import { currentKeys, keys, passFor } from "./sign-in.ts";
import { t } from "./text/translate.ts";
import { explained, loadWords } from "./text/words.ts";

export type Input<Name extends keyof Api> = Parameters<Api[Name]["run"]>[0];
export type Output<Name extends keyof Api> = Awaited<ReturnType<Api[Name]["run"]>>;

/** `locked` means that what listens on the port does not know the token. */
export const connection = signal<"connecting" | "open" | "lost" | "locked">("connecting");

export class ApiError extends Error {
  code?: string;
  content?: unknown;
  /** The input that is at fault. */
  field?: string;
}

function unreachable(): never {
  throw new Error(t("Lyra is not running."));
}

let proved: { keys: unknown; pass: string } | undefined;

/** The header that opens `/api/`, once the server has proved itself. */
export async function authorization(): Promise<string> {
  const own = await currentKeys();
  if (proved && proved.keys === own && connection.peek() === "open") return `Bearer ${proved.pass}`;
  const pass = own && (await passFor(own).catch(unreachable));
  if (!pass) {
    if (own === keys.peek()) connection.value = "locked";
    throw new Error(t("This browser is not signed in."));
  }
  proved = { keys: own, pass };
  return `Bearer ${pass}`;
}

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const headers = { Authorization: await authorization() };
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch(() => {
    init?.signal?.throwIfAborted();
    return unreachable();
  });
  if (response.ok) return response;
  const { error, words, code, content, field } = await response.json();
  await loadWords();
  // The owner said no in the sheet. What the gate adds to that is for a model.
  const message =
    code === "rejected" && !content ? t("You said no, so nothing was changed.") : explained(error, code, words);
  throw Object.assign(new ApiError(message), { code, content, field });
}

export async function call<Name extends keyof Api>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  return (await request(name, { method: "POST", body: JSON.stringify(input), signal })).json();
}
