// V8 searches well for this many characters. Past it, repetitive text can cost the product of the two lengths.
const NATIVE_LENGTH = 250;

/** Makes `text.indexOf(part, from)` in linear time, by Knuth, Morris and Pratt's method. */
export function finder(text: string, part: string): (from?: number) => number {
  if (part.length <= NATIVE_LENGTH) return (from) => text.indexOf(part, from);
  const fallback = new Int32Array(part.length);
  function advance(matched: number, code: number): number {
    let length = matched;
    while (length > 0 && part.charCodeAt(length) !== code) length = fallback[length - 1] ?? 0;
    return part.charCodeAt(length) === code ? length + 1 : 0;
  }
  for (let at = 1; at < part.length; at++) fallback[at] = advance(fallback[at - 1] ?? 0, part.charCodeAt(at));

  const start = part.slice(0, NATIVE_LENGTH);
  return (from) => {
    for (let at = text.indexOf(start, from), matched = 0; at !== -1 && at < text.length; at++) {
      matched = advance(matched, text.charCodeAt(at));
      if (matched === part.length) return at + 1 - matched;
    }
    return -1;
  };
}
