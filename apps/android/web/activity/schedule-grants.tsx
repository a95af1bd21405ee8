import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { actionName } from "../text/tools.ts";
import { t } from "../text/translate.ts";
import { Field } from "../ui/form.tsx";
import { useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";
import { grantTexts } from "./schedule-text.ts";
import { type Allow, type PartProps, toggled, without } from "./schedule-values.ts";

interface TicksProps {
  title: string;
  offered: string[];
  ticked: string[];
  nameOf(item: string): string;
  onChange(ticked: string[]): void;
}

/** What is ticked is listed even if it is no longer offered, so that it can be seen and taken away. */
function Ticks({ title, offered, ticked, nameOf, onChange }: TicksProps): VNode | null {
  const [held] = useState(ticked);
  const all = [...new Set([...held, ...offered])].sort();
  if (all.length === 0) return null;
  return (
    <details open={held.length > 0}>
      <summary>
        <span class="grow">{title}</span>
      </summary>
      {all.map((item) => (
        <label key={item} class="line">
          <input type="checkbox" checked={ticked.includes(item)} onChange={() => onChange(toggled(ticked, item))} />
          {nameOf(item)}
        </label>
      ))}
    </details>
  );
}

export function Grants({
  initial,
  picked,
  pick,
  mailAccounts,
  fileAccounts,
}: PartProps & { mailAccounts: string[]; fileAccounts: string[] }): VNode {
  const { data: tools = [] } = useApi("schedules/tools", {}, "once");
  return (
    <>
      <h3>{t("Without asking")}</h3>
      <small>{t("A run reads the workspace freely. Anything that is not allowed here waits for your yes.")}</small>
      <Field
        name="write"
        lines={2}
        label={t("Folders it may write in")}
        hint={t("One a line. A plain name is in the workspace.")}
        initial={initial.write}
      />
      <Field name="read" lines={2} label={t("Other folders it may read")} initial={initial.read} />
      {(initial.email_to || mailAccounts.length > 0) && (
        <Field
          name="email_to"
          lines={2}
          label={t("Addresses it may send mail to")}
          hint={t("One a line. It can send them whatever it may read.")}
          initial={initial.email_to}
        />
      )}
      {(initial.upload || fileAccounts.length > 0) && (
        <Field
          name="upload"
          lines={2}
          label={t("Folders it may upload to")}
          hint={t("One a line, as in {}", `${fileAccounts[0] ?? "nas"}:photos`)}
          initial={initial.upload}
        />
      )}
      <Ticks
        title={t("Mail it may move and flag")}
        offered={mailAccounts}
        ticked={picked.mail}
        nameOf={escapeLine}
        onChange={(mail) => pick({ mail })}
      />
      <Ticks
        title={t("Tools it may use")}
        offered={tools}
        ticked={picked.tools}
        nameOf={actionName}
        onChange={(tools) => pick({ tools })}
      />
    </>
  );
}

/** Shows all that a task will do unasked, what of it is new and what goes, and gives the owner's answer. */
export function confirmGrants(now: Allow = {}, before: Allow = {}, note?: string): Promise<boolean> {
  const added = without(now, before);
  const sections: [string, Allow][] = [
    [t("It will newly do this without asking:"), added],
    [t("It still does this without asking:"), without(now, added)],
    [t("It will have to ask for this again:"), without(before, now)],
  ];
  const lists = sections.flatMap(([heading, allow]) => {
    const lines = grantTexts(allow).map((grant) => `• ${grant}`);
    return lines.length > 0 ? [heading, ...lines].join("\n") : [];
  });
  if (lists.length === 0) return Promise.resolve(true);
  const text = [note, ...lists].filter(Boolean).join("\n\n");
  return confirm({ title: t("What it may do"), text, action: t("Agree") });
}
