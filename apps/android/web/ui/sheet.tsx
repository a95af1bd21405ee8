import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/translate.ts";
import { Button } from "./controls.tsx";

interface SheetProps {
  title: string;
  danger?: boolean;
  closeLabel?: string;
  children: ComponentChildren;
  /** Stays in view while the rest scrolls. */
  footer?: ComponentChildren;
  onClose(): void;
}

/** A modal panel that rises from the bottom. Android's back gesture and Escape close it. So does a tap outside,
 * until something is typed. */
export function Sheet({ title, danger, closeLabel = t("Close"), children, footer, onClose }: SheetProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [typedIn, setTypedIn] = useState(false);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    // On the title, so that a key meant for something else presses nothing.
    dialog.current?.querySelector("h2")?.focus();
    return () => queueMicrotask(() => opener?.matches("button, a") && opener.focus());
  }, []);
  return (
    <dialog
      ref={dialog}
      class={danger ? "sheet danger" : "sheet"}
      aria-labelledby={id}
      closedby={typedIn ? "closerequest" : "any"}
      onInput={({ target }) => (target as Element).closest("form") && setTypedIn(true)}
      onClose={onClose}
    >
      <div class="sheet-head">
        <h2 id={id} tabIndex={-1}>
          {title}
        </h2>
        <Button look="bare" icon="close" label={closeLabel} onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div class="sheet-body stack" tabIndex={0}>
        {children}
      </div>
      {footer && <div class="sheet-foot stack">{footer}</div>}
    </dialog>
  );
}
