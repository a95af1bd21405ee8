import { applyStyleSheet, parseHtml, readStyleSheet, removeHidden, render } from "@lyra/platform/html";
import { decodeBuffer } from "encoding-sniffer";

/** With no `charset` from the message's headers, the page's own declaration holds, and then `fallback`. */
export function htmlToText(bytes: Buffer, charset?: string, fallback = "utf-8"): { readable: string; cut: boolean } {
  const { page, excess } = parseHtml(
    decodeBuffer(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: fallback }),
  );
  applyStyleSheet(page, readStyleSheet(page));
  removeHidden(page);
  return { readable: render(page), cut: excess !== undefined };
}
