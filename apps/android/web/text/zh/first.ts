import { cards } from "./cards.ts";
import { chat } from "./chat.ts";
import { common } from "./common.ts";
import { errors } from "./errors.ts";
import { requests } from "./requests.ts";
import { toolNames } from "./tool-names.ts";

/** What a Chinese reader needs before the first paint. It counts towards the first load. */
export const CHINESE = {
  ...cards,
  ...chat,
  ...common,
  ...errors,
  ...requests,
  ...toolNames,
};
