import { formatBytes } from "@lyra/platform";
import type { VNode } from "preact";
import { call } from "../api.ts";
import { unlessRejected } from "../chat/undo.tsx";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { useApi } from "../ui/loading.tsx";

/** What was deleted or replaced takes up room until undo gives it up. */
export function UndoSpace(): VNode | null {
  const { data, reload } = useApi("changes/held", {});
  if (!data?.bytes) return null;
  return (
    <div class="line undo-space">
      <small class="grow">{t("Undo holds {} of old content", formatBytes(data.bytes))}</small>
      <Button
        look="quiet"
        label={t("Free this space")}
        onClick={() => reload(unlessRejected(call("changes/free", {})))}
      />
    </div>
  );
}
