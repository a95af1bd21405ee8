import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import { ApiError } from "../api.ts";
import { t } from "../text/translate.ts";
import { Problem } from "./controls.tsx";

type Typed = Record<string, string>;
type Fault = { message: string; field?: string };

/** What was typed and not yet saved, by each form's `draft`. Passwords are among it, so it stays in memory. */
const drafts = new Map<string, Typed>();
const FormState = createContext<{ typed?: Typed; fault?: Fault }>({});

/** What `onSubmit` gives when the form has another step to go. */
export const KEEP_DRAFT = Symbol();

/** An error that a form shows at the field of that name. */
export const fieldError = (field: string, message: string): Error => Object.assign(new ApiError(message), { field });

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

export function Field({ label, hint, initial, kind = "code", lines, list, accept, ...shared }: FieldProps): VNode {
  const { typed, fault } = useContext(FormState);
  const [defaultValue] = useState(typed?.[shared.name] || initial);
  const problem = fault?.field === shared.name && fault.message;
  const id = useId();
  const typing = {
    ...shared,
    id,
    defaultValue,
    autocomplete: "off",
    spellcheck: kind === "text",
    autocapitalize: kind === "text" ? "sentences" : "off",
    "aria-invalid": !!problem,
    "aria-describedby": `${id}-notes`,
  } as const;
  const type = (kind === "code" ? "text" : kind) as "text";
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {lines ? <textarea rows={lines} {...typing} /> : <input type={type} list={list} accept={accept} {...typing} />}
      <div id={`${id}-notes`} class="notes">
        {problem && <Problem text={problem} />}
        {hint && <small>{hint}</small>}
      </div>
    </div>
  );
}

interface FormProps<Values> {
  action: string;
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
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => () => closed.abort(), []);
  useEffect(() => {
    if (!fault) return;
    element.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    [...(element.current?.querySelectorAll(".problem") ?? [])].at(-1)?.scrollIntoView({ block: "center" });
  }, [fault]);

  function remember(form: HTMLFormElement): void {
    const texts = [...new FormData(form)].filter(([, value]) => typeof value === "string");
    if (draft) drafts.set(draft, { ...drafts.get(draft), ...(Object.fromEntries(texts) as Typed) });
  }

  async function submit(form: HTMLFormElement): Promise<void> {
    setState({ busy: true });
    try {
      const required = [...form.querySelectorAll<HTMLInputElement>("[required]")];
      const empty = required.find(({ type, value }) => !(type === "password" ? value : value.trim()));
      if (empty) throw fieldError(empty.name, t("This is needed."));
      const filled = [...new FormData(form)].filter(([, value]) => value !== "");
      const outcome = await onSubmit(Object.fromEntries(filled) as Values, closed.signal);
      if (outcome !== KEEP_DRAFT) drafts.delete(draft ?? "");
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
      onInput={(event) => remember(event.currentTarget)}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) void submit(event.currentTarget);
      }}
    >
      <FormState.Provider value={{ typed: drafts.get(draft ?? ""), fault }}>{children}</FormState.Provider>
      {fault && !fault.field && <Problem text={fault.message} />}
      <button type="submit" class="button primary" aria-busy={busy}>
        {busy ? t("Working…") : action}
      </button>
    </form>
  );
}
