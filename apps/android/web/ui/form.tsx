import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import { ApiError } from "../api.ts";
import { t } from "../text/translate.ts";
import { Problem } from "./controls.tsx";

type Typed = Record<string, string>;
type Fault = { message: string; field?: string };

/** What was typed and not yet saved, by each form's `draft`. Passwords are among it, so it stays in memory. */
const drafts = new Map<string, Typed>();
const pickedDrafts = new Map<string, object>();
const FormState = createContext<{ typed?: Typed; fault?: Fault }>({});

/** What `onSubmit` gives when the form has another step to go. */
export const KEEP_DRAFT = Symbol();

/** An error that a form shows at the field of that name. */
export const fieldError = (field: string, message: string): Error => Object.assign(new ApiError(message), { field });

/** What is chosen by a tap in the form of that `draft`. It is kept as long as what was typed there. */
export function usePicked<Picked extends object>(
  draft: string,
  initial: Picked,
): [Picked, (change: Partial<Picked>) => void] {
  const [picked, setPicked] = useState({ ...initial, ...pickedDrafts.get(draft) });
  function pick(change: Partial<Picked>): void {
    pickedDrafts.set(draft, { ...picked, ...change });
    setPicked({ ...picked, ...change });
  }
  return [picked, pick];
}

interface SelectProps {
  label: string;
  /** Where an error of that field is shown. */
  name: string;
  hint?: string;
  value: string;
  options: [value: string, text: string][];
  onChange(value: string): void;
}

/** One of a list that may be long. */
export function Select({ label, name, hint, value, options, onChange }: SelectProps): VNode {
  return (
    <Labelled label={label} name={name} hint={hint}>
      {(shared) => (
        <select {...shared} value={value} onInput={({ currentTarget }) => onChange(currentTarget.value)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

interface LabelledProps extends Pick<FieldProps, "label" | "name" | "hint"> {
  children(shared: { id: string; name: string; "aria-invalid": boolean; "aria-describedby": string }): VNode;
}

function Labelled({ label, name, hint, children }: LabelledProps): VNode {
  const { fault } = useContext(FormState);
  const problem = fault?.field === name && fault.message;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, name, "aria-invalid": !!problem, "aria-describedby": `${id}-notes` })}
      <div id={`${id}-notes`} class="notes">
        {problem && <Problem text={problem} />}
        {hint && <small>{hint}</small>}
      </div>
    </div>
  );
}

interface FieldProps {
  label: string;
  name: string;
  hint?: string;
  initial?: string;
  required?: boolean;
  /** `text` is prose; `code` and the default are typed exactly. */
  kind?: "text" | "code" | "password" | "file" | "date" | "time" | "datetime-local";
  lines?: number;
  /** The id of a list of suggestions. */
  list?: string;
  accept?: string;
}

export function Field({ label, name, hint, initial, kind = "code", lines, list, accept, required }: FieldProps): VNode {
  const { typed } = useContext(FormState);
  const [defaultValue] = useState(kind === "file" ? undefined : (typed?.[name] ?? initial));
  const typing = {
    required,
    defaultValue,
    autocomplete: "off",
    spellcheck: kind === "text",
    autocapitalize: kind === "text" ? "sentences" : "off",
  } as const;
  const type = (kind === "code" ? "text" : kind) as "text";
  return (
    <Labelled label={label} name={name} hint={hint}>
      {(shared) =>
        lines ? (
          <textarea rows={lines} {...typing} {...shared} />
        ) : (
          <input type={type} list={list} accept={accept} {...typing} {...shared} />
        )
      }
    </Labelled>
  );
}

interface FormProps<Values> {
  /** The button, which may follow what has been typed. */
  action: string | ((typed: Partial<Values>) => string);
  /** A name under which what is typed outlives the form, until it has been submitted with success. */
  draft?: string;
  children?: ComponentChildren;
  /**
   * Gets the fields that were filled in, by name, and a signal that aborts when the form is closed. What it throws is
   * shown at the field that it names, or else above the button.
   */
  onSubmit(values: Values, signal: AbortSignal): unknown;
}

export function Form<Values>({ action, draft, children, onSubmit }: FormProps<Values>): VNode {
  const [{ busy, fault }, setState] = useState<{ busy?: boolean; fault?: Fault }>({});
  const [closed] = useState(() => new AbortController());
  const [typed, setTyped] = useState(drafts.get(draft ?? ""));
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => () => closed.abort(), []);
  useEffect(() => {
    if (!fault) return;
    element.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    [...(element.current?.querySelectorAll(".problem") ?? [])].at(-1)?.scrollIntoView({ block: "center" });
  }, [fault]);

  function remember({ name, value }: HTMLInputElement): void {
    const now = { ...(draft ? drafts.get(draft) : typed), [name]: value };
    if (draft) drafts.set(draft, now);
    if (typeof action === "function") setTyped(now);
  }

  async function submit(form: HTMLFormElement): Promise<void> {
    setState({ busy: true });
    try {
      const required = [...form.querySelectorAll<HTMLInputElement>("[required]")];
      const empty = required.find(({ type, value }) => !(type === "password" ? value : value.trim()));
      if (empty) throw fieldError(empty.name, t("This is needed."));
      const filled = [...new FormData(form)].filter(([, value]) => value !== "");
      const outcome = await onSubmit(Object.fromEntries(filled) as Values, closed.signal);
      if (outcome !== KEEP_DRAFT) for (const kept of [drafts, pickedDrafts]) kept.delete(draft ?? "");
      setState({});
    } catch (error) {
      const { message, field = "" } = error as ApiError;
      const shown = form.querySelector(`.field [name="${CSS.escape(field)}"]`);
      setState({ fault: shown ? { field, message } : { message } });
    }
  }

  return (
    <form
      ref={element}
      class="stack"
      noValidate
      onInput={(event) => remember(event.target as HTMLInputElement)}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) void submit(event.currentTarget);
      }}
    >
      <FormState.Provider value={{ typed: drafts.get(draft ?? ""), fault }}>{children}</FormState.Provider>
      {fault && !fault.field && <Problem text={fault.message} />}
      <button type="submit" class="button primary" aria-busy={busy}>
        {busy ? t("Working…") : typeof action === "string" ? action : action({ ...typed } as Partial<Values>)}
      </button>
    </form>
  );
}
