import type { ComponentChildren, VNode } from "preact";
import { t } from "../text/translate.ts";
import { ProgressView } from "../ui/code.tsx";
import { reversing } from "../watch.ts";

/** The buttons that take a call back, or how far that is once it has begun. */
export function UnlessReversing({ id, children }: { id: string; children: ComponentChildren }): VNode {
  const progress = reversing.value[id];
  if (!progress) return <>{children}</>;
  return (
    <div class="reversing">
      <ProgressView progress={{ message: t("Working…"), ...progress }} />
    </div>
  );
}
