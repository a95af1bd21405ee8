const { styleText } = process.getBuiltinModule("node:util");

export type Style = Parameters<typeof styleText>[0];

/** Colours text for the screen, which is standard error. It stays plain off a terminal and under NO_COLOR. */
export function paint(style: Style, text: string): string {
  return text && styleText(style, text, { stream: process.stderr });
}
