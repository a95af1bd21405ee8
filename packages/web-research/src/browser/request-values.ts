import { isUtf8 } from "node:buffer";
import { unescape as unescapeUrl } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import type { HTTPRequest } from "puppeteer-core";
import type { Values } from "./form-values.ts";

// Chromium may not give a streamed body while the request is held.
const BODY_WAIT_MS = 5000;

type Entry = [name: string, value: string];

export interface Leaf {
  path: string[];
  value: string;
}

export interface Sent {
  values: Values;
  isJson: boolean;
  /** The names in a body that is encoded as a form. */
  formNames: string[];
  /** The values in a body of JSON, each with the names that lead to it. */
  leaves: Leaf[];
}

function leavesOf(value: unknown, path: string[] = []): Leaf[] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, path));
  if (value && typeof value === "object")
    return Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...path, key]));
  return [{ path, value: String(value ?? "") }];
}

/** The values in a URL's path and query. */
export function urlValues(link: string): string[] {
  const { pathname, searchParams } = new URL(link);
  return [...pathname.split("/").map((part) => unescapeUrl(part)), ...searchParams.values()];
}

/** `bytes` has a character for each byte. A form is sent in its page's encoding, which `URLSearchParams` cannot read. */
function urlEncoded(bytes: string, decode: (bytes: string) => string): Entry[] {
  const unescaped = (part: string): string =>
    decode(part.replaceAll("+", " ").replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number(`0x${hex}`))));
  return (bytes.match(/[^&]+/g) ?? []).map((pair) => {
    const [name = "", ...value] = pair.split("=");
    return [unescaped(name), unescaped(value.join("="))];
  });
}

/** The names and values in a request. The query of a form's POST is part of its address, and is left out. */
export async function readRequest(request: HTTPRequest, charset: string): Promise<Sent> {
  const isNavigation = request.isNavigationRequest();
  const decode = (bytes: string): string => {
    const buffer = Buffer.from(bytes, "latin1");
    return new TextDecoder(isNavigation && !isUtf8(buffer) ? charset : "utf-8").decode(buffer);
  };
  const content = request.hasPostData()
    ? await Promise.race([request.content(), sleep(BODY_WAIT_MS, undefined, { ref: false })])
    : undefined;
  const body = Buffer.from(content ?? Buffer.from(request.postData() ?? "")).toString("latin1");
  const type = request.headers()["content-type"] ?? "";
  const boundary = /^multipart\/.*boundary=(.+)/.exec(type)?.[1];
  let entries: Entry[];
  let isJson = false;
  let leaves: Leaf[] = [];
  if (boundary) {
    entries = body.split(`--${boundary}`).flatMap((part): Entry[] => {
      const [, name, value = ""] = /; name="([^"]*)"\r\n\r\n(.*)\r\n$/s.exec(part) ?? [];
      return name === undefined ? [] : [[decode(name), decode(value)]];
    });
  } else if (isNavigation && type.startsWith("text/plain")) {
    entries = [...decode(body).matchAll(/([^=]*)=(.*?)\r\n(?=[^\r\n]*=|$)/gsy)].map(([, name = "", value = ""]) => [
      name,
      value,
    ]);
  } else {
    try {
      leaves = leavesOf(JSON.parse(decode(body)));
      entries = leaves.map(({ path, value }) => [path.at(-1) ?? "", value]);
      isJson = true;
    } catch {
      entries = urlEncoded(body, decode);
    }
  }
  const formNames = isJson ? [] : entries.map(([name]) => name);
  if (!isNavigation || request.method() === "GET")
    entries = entries.concat(urlEncoded(new URL(request.url()).search.slice(1), decode));
  const groups = Map.groupBy(entries, ([name]) => name);
  return {
    values: new Map(groups.entries().map(([name, group]) => [name, group.map(([, value]) => value)])),
    isJson,
    formNames,
    leaves,
  };
}
