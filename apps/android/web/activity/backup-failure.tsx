import type { VNode } from "preact";
import { href } from "../route.ts";
import { t } from "../text/translate.ts";
import { useApi } from "../ui/loading.tsx";

/** Says so, wherever it is put, until automatic backup works again or is switched off. */
export function BackupFailure(): VNode | null {
  if (!useApi("backup/failure", {}).data) return null;
  return (
    <a class="problem" href={href("activity", "backup")}>
      {t("The last automatic backup failed. See why.")}
    </a>
  );
}
