import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

interface FoldProps {
  kind: string;
  summary: ComponentChildren;
  children: ComponentChildren;
  startOpen?: boolean;
  onToggle?(open: boolean): void;
}

/** Draws what is inside only while it is open, which keeps a long conversation light. */
export function Fold({ kind, summary, children, startOpen = false, onToggle }: FoldProps): VNode {
  const [open, setOpen] = useState(startOpen);
  function toggled(now: boolean): void {
    setOpen(now);
    onToggle?.(now);
  }
  return (
    <details class={kind} open={open} onToggle={(event) => toggled(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div class="folded">{children}</div>}
    </details>
  );
}
