// These run inside the page, so each can use nothing from outside its own body.
// biome-ignore-all lint/performance/useDomNodeTextContent: only rendered text may reach the model.
import type { DomNode, DomWindow } from "./dom.ts";
import type { Registry } from "./in-page-survey.ts";

export interface Field {
  /** What it is sent under, if anything. */
  name: string;
  label: string;
  kind: "text" | "tick" | "choice" | "secret" | "hidden";
  /** What it sends: nothing if it is not ticked, and several for a multiple choice. */
  values: string[];
  /** The texts of the chosen options. */
  chosen?: string[];
  /** The index of the form that it is submitted with, or -1. */
  form: number;
  /** It holds what a reset would give it. */
  isDefault?: boolean;
  /** It is the name and value of the button that is pressed. */
  isButton?: boolean;
}

export interface Form {
  fields: Field[];
  /** Where the step submits the form to, if HTML says that it does. */
  submission?: { url: string; isPost: boolean };
  charset: string;
}

/** A click, or else the text to type. */
export interface FormAction {
  text?: string;
  enter?: boolean;
}

/**
 * The fields that a step on this control may send, as they will be after it. Without a step, as they are. A script
 * can send any field, so a control outside a form gets those of the whole document.
 */
export function readForm({ secret }: Registry, control: DomNode, step?: FormAction): Form {
  const { document, FormData } = globalThis as unknown as DomWindow;
  const MOST_HIDDEN = 20;
  const tidy = (text?: string | null): string => (text ?? "").replace(/\s+/g, " ").trim();
  const folded = (text?: string): string => tidy(text?.normalize("NFKC")).toLowerCase();
  const within = (root: DomNode): DomNode[] =>
    [...root.querySelectorAll("*")].flatMap((node) => (node.shadowRoot ? [node, ...within(node.shadowRoot)] : node));
  function formAround(node?: DomNode | null): DomNode | undefined {
    if (!node || node.localName === "form") return node ?? undefined;
    return node.form ?? formAround(node.assignedSlot ?? node.parentNode ?? (node.nodeType === 11 ? node.host : null));
  }

  function labelOf(node: DomNode): string {
    const labels = [...(node.labels ?? [])].map(({ innerText = "" }) => innerText.replace(node.innerText ?? "", ""));
    const labelledBy = node.getRootNode().getElementById?.(node.getAttribute("aria-labelledby") ?? "")?.innerText;
    const hints = ["aria-label", "placeholder", "name", "id"].map((name) => node.getAttribute(name));
    const own = node.matches("[aria-checked]") ? node.innerText : "";
    return [labels.join(" "), labelledBy, own, ...hints].map(tidy).find(Boolean) ?? node.localName;
  }

  function contentOf(node: DomNode): Pick<Field, "kind" | "values" | "chosen" | "isDefault"> {
    const typed = node === control ? step?.text : undefined;
    if (node.localName === "select") {
      const options = [...(node.options ?? [])].filter((option) => !option.matches(":disabled"));
      const wanted =
        typed === undefined
          ? undefined
          : (options.find(({ label }) => folded(label) === folded(typed)) ??
            options.find(({ value }) => value === typed));
      const chosen = options.filter((option) => option === wanted || (option.selected && (!wanted || node.multiple)));
      const initial = options.find(({ defaultSelected }) => defaultSelected) ?? options[0];
      return {
        kind: "choice",
        values: chosen.map(({ value = "" }) => value),
        chosen: chosen.map(({ label }) => tidy(label)),
        isDefault: chosen.every((option) => option === initial),
      };
    }
    const isNative = node.matches("input[type=checkbox], input[type=radio]");
    if (isNative || node.matches("[aria-checked]")) {
      const isRadio = (one: DomNode): boolean => one.matches("input[type=radio], [role=radio]");
      const groupOf = (one: DomNode): unknown => one.getAttribute("name") ?? one.closest("[role=radiogroup]");
      let isOn = isNative ? !!node.checked : node.getAttribute("aria-checked") === "true";
      if (step && node === control) isOn = isRadio(node) || !isOn;
      else if (step && isRadio(node) && isRadio(control) && node.form === control.form)
        isOn &&= groupOf(node) !== groupOf(control);
      return { kind: "tick", values: isOn ? [node.value || "on"] : [], isDefault: isOn === !!node.defaultChecked };
    }
    const value = typed ?? node.value ?? node.innerText ?? "";
    const isSecret = node.type === "password" || secret.has(node);
    const isShown = node.checkVisibility({ visibilityProperty: true });
    return {
      kind: isSecret ? "secret" : isShown ? "text" : "hidden",
      values: [isSecret && typed !== undefined ? "to be typed" : node.isContentEditable ? tidy(value) : value],
      isDefault: !value.trim() || value === node.defaultValue,
    };
  }

  const all = within(document);
  const forms = all.filter(({ localName }) => localName === "form");
  const form = formAround(control);
  const isSubmit = (node: DomNode): boolean => node.matches("button, input") && /^(submit|image)$/.test(`${node.type}`);
  const submits = !!control.form && (step?.text === undefined ? isSubmit(control) : !!step.enter);
  const submitter = isSubmit(control) ? control : all.find((node) => node.form === form && isSubmit(node));
  const FIELD = `input:not([type=submit], [type=image], [type=button], [type=reset], [type=file]), select, textarea,
    [contenteditable]:not([contenteditable=false]), [aria-checked]`;
  let fields = all
    .filter((node) => node.matches(FIELD) && !node.matches(":disabled"))
    .filter((node) => !form || formAround(node) === form || (!formAround(node) && !isSubmit(control)))
    .map((node): Field => {
      const name = node.getAttribute("name");
      const form = name && node.form ? forms.indexOf(node.form) : -1;
      return { name: name ?? node.getAttribute("id") ?? "", label: labelOf(node), form, ...contentOf(node) };
    });
  // Such as a table with a form in each row.
  if (!form && fields.filter(({ kind }) => kind === "hidden").length > MOST_HIDDEN)
    fields = fields.filter((field) => field.kind !== "hidden" || field.form < 0);

  const addHidden = (name: string, value: string, isButton?: boolean): unknown =>
    form && fields.push({ name, label: name, kind: "hidden", values: [value], form: forms.indexOf(form), isButton });
  // Custom elements give the form their values themselves.
  const known = new Set(fields.filter((field) => field.form >= 0).map(({ name }) => name));
  for (const [name, value] of form ? new FormData(form) : [])
    if (!known.has(name) && typeof value === "string") addHidden(name, value);
  const charset = document.characterSet;
  if (!submits) return { fields, charset };

  const buttonName = submitter?.getAttribute("name");
  if (buttonName) addHidden(buttonName, submitter?.value ?? "", true);
  const setting = (name: string): string => submitter?.getAttribute(`form${name}`) ?? form?.getAttribute(name) ?? "";
  const action = setting("action") || document.URL;
  if (/^dialog$/i.test(setting("method")) || !URL.canParse(action, document.baseURI)) return { fields, charset };
  const submission = { url: new URL(action, document.baseURI).href, isPost: /^post$/i.test(setting("method")) };
  return { fields, charset, submission };
}

/** Notes the fields that the browser finds invalid. Keeps forms in this window: a new one's first request is not seen. */
export function watchForms(registry: Registry, control: DomNode): void {
  const { document } = globalThis as unknown as DomWindow;
  registry.invalid.clear();
  for (const root of new Set([document, control.getRootNode()])) {
    root.addEventListener("invalid", registry.onInvalid, true);
    const frames = [...root.querySelectorAll("iframe[name], frame[name]")].map((frame) => frame.getAttribute("name"));
    for (const node of root.querySelectorAll("form, [formtarget]")) {
      const attribute = node.localName === "form" ? "target" : "formtarget";
      const target = node.getAttribute(attribute) ?? document.querySelector("base[target]")?.getAttribute("target");
      if (target && !/^_(self|top|parent)$/i.test(target) && !frames.includes(target))
        node.setAttribute(attribute, "_self");
    }
  }
}

/** What the browser's validation found during the step, and what the page itself shows as wrong. */
export function readProblems({ invalid }: Registry, control: DomNode): { invalid: string[]; shown: string[] } {
  const root = control.getRootNode();
  const tidy = (text?: string | null): string => (text ?? "").replace(/\s+/g, " ").trim().slice(0, 200);
  function problemOf(node: DomNode): string {
    const labels = [...(node.labels ?? [])].map(({ innerText = "" }) => innerText.replace(node.innerText ?? "", ""));
    const hints = ["aria-label", "placeholder", "name", "id"].map((name) => node.getAttribute(name));
    const ids = node.getAttribute("aria-errormessage") ?? node.getAttribute("aria-describedby") ?? "";
    const described = ids.split(" ").map((id) => root.getElementById?.(id)?.innerText ?? "");
    const reason = tidy(node.validationMessage) || tidy(described.join(" ")) || "It is marked as invalid.";
    return `${JSON.stringify([...labels, ...hints].map(tidy).find(Boolean) ?? "")}: ${reason}`;
  }
  const showing = (scope: DomNode, selector: string): DomNode[] =>
    [...scope.querySelectorAll(selector)].filter((node) => node.checkVisibility({ visibilityProperty: true }));
  const marked = showing(control.form ?? root, "[aria-invalid=true], :is(input, select, textarea):invalid");
  const alerts = showing(root, "[role=alert]").map(({ innerText }) => tidy(innerText));
  return {
    invalid: [...new Set([...invalid].map(problemOf))],
    shown: [...new Set([...marked.map(problemOf), ...alerts])].filter(Boolean),
  };
}
