// Shared among Lyra's own packages, and outside the promise of compatibility.
export { decodeUtf8, mimeTypeOf } from "./content.ts";
export type { CallPlace } from "./context.ts";
export { diskSpace } from "./disk.ts";
export { grantWords } from "./grant-words.ts";
export { hint, hinted } from "./hints.ts";
export { isObject } from "./json.ts";
export { isZodSchema } from "./json-schema.ts";
export { formatClock, formatLocalTime, parseLocalTime } from "./local-time.ts";
export { nameMatcher } from "./name-matcher.ts";
export { fittedSize, LARGEST_PICTURE, PICTURE_SIDE } from "./picture-size.ts";
export { RISKS, riskAtMost, type WordedPreview, worded } from "./plan.ts";
export { failureResult, type OwnerResult, successResult } from "./result.ts";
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
  shellQuote,
} from "./text.ts";
export { twin } from "./twin.ts";
export { joined, mapContent, reasonFor, say, spell, type Text, told, type Words } from "./words.ts";
