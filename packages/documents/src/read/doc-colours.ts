// The colours and shadings of a doc, as the elements that a docx would hold.
import { element, numberOf, type Properties, valued } from "./doc-file.ts";
import type { Element } from "./tree.ts";

// Word 97 has sixteen colours, by number. Later versions write a full colour beside that.
const PALETTE =
  "auto 000000 0000ff 00ffff 00ff00 ff00ff ff0000 ffff00 ffffff 000080 008080 008000 800080 800000 808000 808080 c0c0c0".split(
    " ",
  );
const TEXT = { full: 0x6870, numbered: 0x2a42, highlight: 0x2a0c };
const SHADINGS = {
  run: { full: [0xca71], numbered: 0x4866 },
  paragraph: { full: [0xc64d], numbered: 0x442d },
  cell: { full: [0xd612, 0xd616, 0xd60c], numbered: 0xd609 },
};
const CELLS_A_PROPERTY = 22;
const PATTERNS: Record<number, string> = { 0: "clear", 1: "solid", 63: "nil", 65535: "nil" };

const fullColour = (bytes: Buffer, at: number): string => (bytes[at + 3] ? "auto" : bytes.toString("hex", at, at + 3));

/** `cell` says which of a row's cells is meant. */
export function shading(properties: Properties, kind: keyof typeof SHADINGS, cell = 0): Element | undefined {
  const made = (color = "auto", fill = "auto", pattern = 0): Element =>
    element("shd", { color, fill, val: PATTERNS[pattern] ?? "pattern" });
  const codes = SHADINGS[kind];
  const full = properties.get(codes.full[Math.floor(cell / CELLS_A_PROPERTY)] ?? 0);
  const at = 1 + (cell % CELLS_A_PROPERTY) * 10;
  if (full && at + 10 <= full.length)
    return made(fullColour(full, at), fullColour(full, at + 4), full.readUInt16LE(at + 8));
  const numbered = properties.get(codes.numbered)?.subarray(kind === "cell" ? 1 + cell * 2 : 0);
  if (!numbered || numbered.length < 2) return undefined;
  const bits = numbered.readUInt16LE(0);
  return made(PALETTE[bits & 31], PALETTE[(bits >> 5) & 31], bits >> 10);
}

export function runColours(run: Properties): (Element | undefined)[] {
  const full = run.get(TEXT.full);
  return [
    valued("color", full ? fullColour(full, 0) : PALETTE[numberOf(run, TEXT.numbered) ?? -1]),
    valued("highlight", PALETTE[numberOf(run, TEXT.highlight) || -1]),
    shading(run, "run"),
  ];
}
