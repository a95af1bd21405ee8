import type { Progress } from "@lyra/tool-schemas";
import type { Download } from "../src/downloads.ts";
import { ApiError, authorization } from "./api.ts";
import { t } from "./text/translate.ts";

/** Streams a file of any size to the server, and gives the id that a procedure takes in its place. */
export async function upload(
  file: File,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(progress: Progress): void } = {},
): Promise<string> {
  // Unlike fetch, this tells how much has been sent.
  const request = new XMLHttpRequest();
  request.open("PUT", `/api/upload?name=${encodeURIComponent(file.name.toWellFormed())}`);
  request.setRequestHeader("Authorization", await authorization());
  request.responseType = "json";
  request.upload.onprogress = ({ loaded }) =>
    onProgress?.({ message: file.name, done: loaded, total: file.size, unit: "bytes" });
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  signal?.throwIfAborted();
  if (request.status === 200) return request.response;
  const { error = t("{} could not be sent.", file.name), code } = request.response ?? {};
  throw Object.assign(new ApiError(error), { code });
}

/** Has the browser, or the Android app, save a file that a procedure has offered. */
export function save({ url, name, type }: Download): void {
  if (window.LyraShell?.save) window.LyraShell.save(url, name, type);
  else Object.assign(document.createElement("a"), { href: url, download: name }).click();
}
