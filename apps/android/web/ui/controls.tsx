import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** `bare` shows only the icon. */
  look?: "primary" | "danger" | "quiet" | "bare" | "bare primary";
  disabled?: boolean;
  /** The button is busy until this has ended. */
  onClick(): unknown;
}

const DOUBLE_TAP_MS = 600;
const THUMB_PX = 24;
let lastInList: { x: number; y: number; time: number } | undefined;

// Two taps with one elsewhere between them are no double tap.
addEventListener("pointerdown", ({ target }) => {
  if (!(target as Element).closest(".row, .chip")) lastInList = undefined;
});

/** When a tap removes a row, the next one moves under the thumb. The second half of a double tap must not hit it. */
function isSecondTap({ target, detail, clientX: x, clientY: y, timeStamp: time }: MouseEvent): boolean {
  if (detail === 0 || !(target as Element).closest(".row, .chip")) return false;
  const last = lastInList;
  if (last && time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < THUMB_PX) return true;
  lastInList = { x, y, time };
  return false;
}

export function Button({ label, icon, look, disabled, onClick }: ButtonProps): VNode {
  const [busy, setBusy] = useState(false);
  const bare = look?.startsWith("bare");
  async function press(event: MouseEvent): Promise<void> {
    if (busy || isSecondTap(event)) return;
    setBusy(true);
    try {
      await onClick();
    } finally {
      setBusy(false);
    }
  }
  return (
    <button
      type="button"
      class={`button ${look ?? ""}`}
      aria-label={bare ? label : undefined}
      aria-busy={busy}
      disabled={disabled}
      onClick={press}
    >
      {icon && <Icon name={icon} />}
      {!bare && label}
    </button>
  );
}

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): unknown }): VNode {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-label={label}
      aria-checked={on}
      onClick={() => onChange(!on)}
    />
  );
}

export function Badge({ tone, children }: { tone?: "good" | "warn" | "bad"; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone ?? ""}`}>{children}</span>;
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: [NoInfer<Value>, string][];
  onChange(value: NoInfer<Value>): void;
}

/** One of a few, side by side. */
export function Choice<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): VNode {
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, text]) => (
          <label key={option}>
            <input type="radio" name={label} checked={option === value} onChange={() => onChange(option)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Problem({ text }: { text: string }): VNode {
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}
