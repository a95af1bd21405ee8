import type { Media } from "@lyra/tool-schemas";
import type { VNode } from "preact";
import { t } from "../text/translate.ts";

export function Pictures({ media = [] }: { media?: Media[] }): VNode {
  return (
    <>
      {media.map(({ mime_type, data }, index) => (
        <img key={index} class="picture" src={`data:${mime_type};base64,${data}`} alt={t("Picture")} />
      ))}
    </>
  );
}
