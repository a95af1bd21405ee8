import type { UsageSum } from "@lyra/runtime";
import type { VNode } from "preact";
import { href } from "../route.ts";
import { compact, t } from "../text/translate.ts";
import { useApi } from "../ui/loading.tsx";

/** What the replies with a known price cost, or nothing if there are none. */
export function money({ dollars, unpriced }: UsageSum): string {
  if (dollars === undefined) return "";
  const amount = `$${dollars.toFixed(dollars > 0 && dollars < 0.1 ? 4 : 2)}`;
  return unpriced > 0 ? t("over {}", amount) : t("about {}", amount);
}

/** What one conversation has used so far. */
export function Cost({ id }: { id: string }): VNode | null {
  const sum = useApi("usage/conversation", { id }, "once").data;
  if (!sum) return null;
  return (
    <a class="cost" href={href("settings", "usage", "conversation")}>
      {[t("This conversation: {} tokens", compact(sum.input + sum.output)), money(sum)].filter(Boolean).join(" · ")}
    </a>
  );
}
