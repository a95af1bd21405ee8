import { checkBox, EMPTY_FIELD, inFont, link } from "@lyra/platform/markdown";
import { child, childrenOf, type Element } from "./tree.ts";
import { setting } from "./word-numbering.ts";
import { isOn } from "./word-styles.ts";

export const UNREAD_CONTROL = "[ActiveX control: value unknown]";

/** A sign from Insert Symbol. One of an unknown font keeps its code, so that two signs never read the same. */
export function symbolText(code: number, font = ""): string {
  const letter = String.fromCharCode(code);
  const sign = inFont(letter, font);
  return /[\p{Cc}\p{Co}]/u.test(sign) ? `[Symbol ${code.toString(16)} of ${font || "a font"}]` : sign;
}

/**
 * What a field shows, from its code, such as `HYPERLINK "…"`, its stored result, and the data of a form's field.
 * It is nothing where the result says all.
 */
export function fieldText(code: string, result: string, form?: Element): string | undefined {
  const box = child(form, "checkBox");
  if (box) return checkBox(isOn(child(box, "checked") ?? child(box, "default")));
  const list = child(form, "ddList");
  if (list) {
    const chosen = childrenOf(list, "listEntry")[Number(setting(list, "result") ?? setting(list, "default") ?? 0)];
    return chosen?.attributes.val?.trim() || `[${EMPTY_FIELD}]`;
  }
  const [name = "", ...rest] = Array.from(code.matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) => quoted ?? word);
  const option = (flag: string): string | undefined => (rest.includes(flag) ? rest[rest.indexOf(flag) + 1] : undefined);
  if (/^HYPERLINK$/i.test(name)) {
    const address = rest.find((word, at) => !word.startsWith("\\") && !/^\\[lot]$/.test(rest[at - 1] ?? ""));
    return address && link(result.trim() ? result : address, option("\\l") ? `${address}#${option("\\l")}` : address);
  }
  if (/^CONTROL$/i.test(name)) return UNREAD_CONTROL;
  if (/^EMBED$/i.test(name)) return `[Object: ${rest[0]}]${result}`;
  if (result.trim()) return undefined;
  // Word stores no result for these.
  switch (name.toUpperCase()) {
    case "FORMTEXT":
      return `[${EMPTY_FIELD}]`;
    case "SYMBOL":
      return symbolText(Number(rest[0]) || 0, option("\\f"));
    case "MACROBUTTON":
      return rest.slice(1).join(" ");
    case "EQ":
      return `[Equation: ${rest.join(" ")}]`;
    default:
      return /^(AUTONUM|LISTNUM)/i.test(name) ? "[Automatic number]" : undefined;
  }
}
