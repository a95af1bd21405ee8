// Which of the headers, variables and URLs that are kept with the secrets hold a key.
import { SECRET_NAME } from "@lyra/platform";

/** Stands in the settings for a value that is kept with the secrets. */
export const MARK = "[secret]";
export const URL_WITH_KEY = /^\w+:\/\/([^/]*:[^/]*@|.*\?.|[^/]*\/.*(?<![\w-])(?=[\w-]*\d)[\w-]{20})/;
/** A word, a number, a media type, a path or a host. Masking one would garble every result that mentions it. */
const ORDINARY = /^([a-z]{1,14}([ ,./_-][a-z]{1,14}){0,2}([.-]?\d)?|[\d.]+|[~.]?\/.*|\w+:\/\/.*)$/i;

export const namesSecret = (name: string): boolean =>
  SECRET_NAME.test(name.replaceAll("-", "_")) || /auth|cookie|(^|_)(pwd?|pat|pin)$/i.test(name);
export const isFile = (value: string): boolean => /^[~.]?\/.*\.\w+$/.test(value);

/**
 * What to mask of one stored value: all of it and the key inside it. A header or variable, given with its `label`, may
 * plainly be no key.
 */
export function maskedParts(value: string, label?: string): string[] {
  const mayBeOrdinary = label !== undefined && (isFile(value) || !namesSecret(label));
  if (mayBeOrdinary && ORDINARY.test(value) && !URL_WITH_KEY.test(value)) return [];
  return [value, ...(value.match(/(?<=[ =:/])(?=[\w.~+-]*\d)[\w.~+-]{16,}(?=$|[&@/])|(?<=^\w+ )\S+$/g) ?? [])];
}
