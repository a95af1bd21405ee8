// Fonts that a PDF only names, since every reader brings them or one like them.
import iconv from "iconv-lite";

export interface Letter {
  font: keyof typeof FONTS;
  /** In hexadecimal. */
  code: string;
}

// The letters that Helvetica has beyond those of Western Europe. Most are named after their base and their accent.
const EASTERN = [..."ĀāĂăĄąĆćČčĎďĐđĒēĖėĘęĚěĞğĢģĪīĮįİıĶķĹĺĻļĽľŁłŃńŅņŇňŌōŐőŔŕŖŗŘřŚśŞşŢţŤťŪūŮůŰűŲųŹźŻżȘșȚț"];
const ACCENTS: Record<number, string> = {
  769: "acute",
  772: "macron",
  774: "breve",
  775: "dotaccent",
  778: "ring",
  779: "hungarumlaut",
  780: "caron",
  806: "commaaccent",
  807: "commaaccent",
  808: "ogonek",
};
const OTHER_NAMES: Record<string, string> = {
  Đ: "Dcroat",
  đ: "dcroat",
  ı: "dotlessi",
  Ł: "Lslash",
  ł: "lslash",
  Ş: "Scedilla",
  ş: "scedilla",
};

function glyphName(letter: string): string {
  const parts = letter.normalize("NFD");
  return OTHER_NAMES[letter] ?? `${parts[0]}${ACCENTS[parts.charCodeAt(1)]}`;
}

const helvetica = (encoding: string): string => `<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding${encoding}>>`;

const asian = (name: string, encoding: string, ordering: string): string =>
  `<</Type/Font/Subtype/Type0/BaseFont/${name}/Encoding/${encoding}-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/${name}/DW 1000` +
  `/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/${name}/Flags 6` +
  "/FontBBox[0 -200 1000 900]/ItalicAngle 0/Ascent 880/Descent -120/CapHeight 880/StemV 80>>>>]>>";

export const FONTS = {
  Western: helvetica("/WinAnsiEncoding"),
  Eastern: helvetica(`<</Type/Encoding/Differences[128/${EASTERN.map(glyphName).join("/")}]>>`),
  Chinese: asian("STSong-Light", "UniGB", "GB1"),
  Korean: asian("HYSMyeongJo-Medium", "UniKS", "Korea1"),
};

const isIn = (letter: string, encoding: string): boolean =>
  iconv.decode(iconv.encode(letter, encoding), encoding) === letter;

/** Nothing, for a character that none of them has. */
export function letterOf(character: string): Letter | undefined {
  if (/\p{C}/u.test(character)) return undefined;
  if (isIn(character, "windows-1252"))
    return { font: "Western", code: iconv.encode(character, "windows-1252").toString("hex") };
  if (EASTERN.includes(character)) return { font: "Eastern", code: (128 + EASTERN.indexOf(character)).toString(16) };
  const code = character.charCodeAt(0).toString(16).padStart(4, "0");
  if (isIn(character, "cp936")) return { font: "Chinese", code };
  return isIn(character, "cp949") ? { font: "Korean", code } : undefined;
}
