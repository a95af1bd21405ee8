import type { VNode } from "preact";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";

interface PagerProps {
  /** From 0. */
  page: number;
  /** Where it is known. */
  pages?: number;
  more: boolean;
  onChange(page: number): void;
}

export function Pager({ page, pages, more, onChange }: PagerProps): VNode | null {
  if (page === 0 && !more) return null;
  return (
    <div class="pager">
      <Button look="bare" icon="first" label={t("First part")} disabled={page === 0} onClick={() => onChange(0)} />
      <Button
        look="bare"
        icon="back"
        label={t("Previous part")}
        disabled={page === 0}
        onClick={() => onChange(page - 1)}
      />
      <small role="status">{pages ? t("Part {} of {}", page + 1, pages) : t("Part {}", page + 1)}</small>
      <Button look="bare" icon="next" label={t("Next part")} disabled={!more} onClick={() => onChange(page + 1)} />
      {pages && (
        <Button look="bare" icon="last" label={t("Last part")} disabled={!more} onClick={() => onChange(pages - 1)} />
      )}
    </div>
  );
}
