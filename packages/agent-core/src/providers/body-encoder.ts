/** A list's JSON so far, without its brackets. Bytes that were handed out are never written over. */
interface EncodedList {
  items: unknown[];
  /** Where each item ends in `bytes`. */
  ends: number[];
  bytes: Buffer;
}

function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || a.constructor !== b.constructor) return false;
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  if (keys.length !== others.length || "toJSON" in a) return false;
  return keys.every((key, at) => key === others[at] && isSame(Reflect.get(a, key), Reflect.get(b, key)));
}

function encodeList(list: EncodedList, items: unknown[]): Buffer {
  let kept = 0;
  while (kept < items.length && kept < list.items.length && isSame(items[kept], list.items[kept])) kept++;
  let end = list.ends[kept - 1] ?? 0;
  // With no room left, what replaces the rest goes into a copy.
  if (kept < list.items.length) list.bytes = list.bytes.subarray(0, end);
  list.items.length = list.ends.length = kept;
  for (const item of items.slice(kept)) {
    const text = `${end > 0 ? "," : ""}${JSON.stringify(item) ?? "null"}`;
    const size = end + Buffer.byteLength(text);
    if (size > list.bytes.length) list.bytes = Buffer.concat([list.bytes.subarray(0, end)], Math.ceil(size * 1.5));
    end += list.bytes.write(text, end);
    list.items.push(item);
    list.ends.push(end);
  }
  return list.bytes.subarray(0, end);
}

/**
 * Gives the bytes of `JSON.stringify(body)`, in pieces. Each request repeats the last one's messages and tools, so of a
 * list only what differs is encoded. An item must not be changed in place once it has been sent.
 */
export function createBodyEncoder(): (body: object) => Buffer[] {
  const lists = new Map<string, EncodedList>();
  return (body) => {
    const pieces: Buffer[] = [];
    let [text, comma] = ["{", ""];
    for (const [name, value] of Object.entries(body)) {
      const json = Array.isArray(value) ? "[" : JSON.stringify(value);
      if (json === undefined) continue;
      text += `${comma}${JSON.stringify(name)}:${json}`;
      comma = ",";
      if (!Array.isArray(value)) continue;
      const list = lists.get(name) ?? { items: [], ends: [], bytes: Buffer.alloc(0) };
      lists.set(name, list);
      pieces.push(Buffer.from(text), encodeList(list, value));
      text = "]";
    }
    return [...pieces, Buffer.from(`${text}}`)];
  };
}
