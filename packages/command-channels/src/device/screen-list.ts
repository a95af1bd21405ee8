import type { ScreenDump, ScreenElement } from "./screen-dump.ts";

const PAGE = 80;

export function nameOf({ kind, label }: ScreenElement): string {
  return label ? `${kind} ${JSON.stringify(label)}` : kind;
}

/** The numbered list that a model acts on. */
export function listScreen({ app, size, elements }: ScreenDump, offset = 0): string {
  const lines = elements
    .slice(offset, offset + PAGE)
    .map((one, index) => [`${offset + index + 1}.`, nameOf(one), ...one.states, `@${one.x},${one.y}`].join(" "));
  const rest = elements.length - offset - PAGE;
  if (rest > 0) lines.push(`${rest} more: read again with offset ${offset + PAGE}.`);
  if (elements.length === 0) lines.push("Nothing here can be read as text. Use device_screenshot.");
  return [`${app}, ${size}`, ...lines].join("\n");
}
