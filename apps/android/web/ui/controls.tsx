import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text/translate.ts";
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

export function Button({ label, icon, look, disabled, onClick }: ButtonProps): VNode {
  const [busy, setBusy] = useState(false);
  const bare = look?.startsWith("bare");
  async function press(): Promise<void> {
    if (busy) return;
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

interface FieldProps {
  label: string;
  name: string;
  hint?: string;
  initial?: string;
  required?: boolean;
  /** `text` is prose; `code` and the default are typed exactly. */
  kind?: "text" | "code" | "password" | "file";
  lines?: number;
  /** The id of a list of suggestions. */
  list?: string;
  accept?: string;
}

export function Field({ label, hint, initial, kind = "code", lines, list, accept, ...shared }: FieldProps): VNode {
  const typing = {
    ...shared,
    defaultValue: initial,
    autocomplete: "off",
    spellcheck: kind === "text",
    autocapitalize: kind === "text" ? "sentences" : "off",
  } as const;
  const type = (kind === "code" ? "text" : kind) as "text";
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it holds one of the two.
    <label class="field">
      {label}
      {lines ? <textarea rows={lines} {...typing} /> : <input type={type} list={list} accept={accept} {...typing} />}
      {hint && <small>{hint}</small>}
    </label>
  );
}

interface FormProps<Values> {
  action: string;
  children?: ComponentChildren;
  /** Gets the fields that were filled in, by name. What it throws is shown under them. */
  onSubmit(values: Values): unknown;
}

export function Form<Values>({ action, children, onSubmit }: FormProps<Values>): VNode {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  async function submit(form: HTMLFormElement): Promise<void> {
    setState({ busy: true });
    try {
      await onSubmit(Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== "")) as Values);
      setState({});
    } catch (error) {
      setState({ error: (error as Error).message });
    }
  }
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!state.busy) void submit(event.currentTarget);
      }}
    >
      {children}
      {state.error && <Problem text={state.error} />}
      <button type="submit" class="button primary" aria-busy={state.busy}>
        {state.busy ? t("Working…") : action}
      </button>
    </form>
  );
}

export function Problem({ text }: { text: string }): VNode {
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}
