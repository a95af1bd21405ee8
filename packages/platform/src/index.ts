// The app's page imports this entry point too, so whatever imports one of Node's modules has an entry of its own.
export { decodeUtf8, mimeTypeOf } from "./content.ts";
export { diskSpace, isDiskFull } from "./disk.ts";
export { splitExtension } from "./file-name.ts";
export { isObject } from "./json.ts";
export { formatClock, formatInstant, formatLocalTime, parseLocalTime } from "./local-time.ts";
export { nameMatcher } from "./name-matcher.ts";
export { fittedSize, LARGEST_PICTURE, PICTURE_SIDE } from "./picture-size.ts";
export { holdsPrivateWords, mergePrivate, notePrivate, noteTyped } from "./private-words.ts";
export { loadSqlite } from "./sqlite.ts";
export { didYouMean } from "./suggest.ts";
export {
  clip,
  codeOf,
  escapeControls,
  escapeLine,
  fold,
  foldPath,
  formatBytes,
  jsonProblem,
  messageOf,
  plural,
  SECRET_NAME,
  shellQuote,
  splitChinese,
} from "./text.ts";
