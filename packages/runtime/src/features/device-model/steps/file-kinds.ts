// Kinds of files, which a small model does not reliably tell from their endings.
import path from "node:path";

/** Each kind's name, the other words for it, and its endings. */
const KINDS: [name: string, words: string, endings: string][] = [
  ["photo", "picture|image", "jpg jpeg heic heif dng png gif webp bmp avif"],
  ["video", "movie", "mp4 m4v mov mkv avi webm 3gp"],
  ["music", "audio|song", "mp3 m4a aac flac wav ogg opus amr"],
  ["PDF", "pdf document", "pdf"],
  ["Word document", "word", "doc docx odt rtf wps"],
  ["spreadsheet", "table|excel|workbook", "xls xlsx xlsm ods csv et"],
  ["slides", "slide|presentation|powerpoint", "ppt pptx odp dps"],
  ["text file", "text", "txt"],
  ["e-book", "ebook", "epub mobi azw3"],
  ["archive", "compressed", "zip rar 7z tar gz tgz xz"],
  ["app installer", "installer|installation package", "apk xapk"],
  ["temporary file", "temporary", "tmp temp"],
  ["log file", "log", "log"],
];

export const endingOf = (name: string): string => path.extname(name).toLowerCase();

export function kindOf(name: string): string {
  const ending = endingOf(name).slice(1);
  return KINDS.find(([, , endings]) => endings.split(" ").includes(ending))?.[0] ?? `${ending} file`.trim();
}

/** The endings that a term such as "photos" or ".bak" stands for, if it is a kind or an ending. */
export function endingsOf(term: string): string[] | undefined {
  if (/^\*?\.\w+$/.test(term)) return [term.slice(term.indexOf(".") + 1)];
  const forms = [term, term.replace(/s$/, "")];
  const ending = forms.find((form) => KINDS.some(([, , endings]) => endings.split(" ").includes(form)));
  if (ending) return [ending];
  const isNamed = ([name, words]: string[]): boolean =>
    `${name}|${words}`.split("|").some((word) => forms.includes(word.toLowerCase()));
  return KINDS.find(isNamed)?.[2].split(" ");
}
