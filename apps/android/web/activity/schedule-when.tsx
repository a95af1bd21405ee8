import type { VNode } from "preact";
import { t } from "../text/translate.ts";
import { Choice } from "../ui/controls.tsx";
import { Field, Select } from "../ui/form.tsx";
import { weekday } from "./schedule-text.ts";
import { type PartProps, toggled } from "./schedule-values.ts";

const WEEK = [1, 2, 3, 4, 5, 6, 7];

function Clock({ initial, picked: { type, days }, pick }: PartProps): VNode {
  return (
    <>
      <Choice
        label={t("Repeat")}
        value={type}
        options={[
          ["once", t("Once")],
          ["daily", t("Daily")],
          ["weekly", t("Weekly")],
          ["monthly", t("Monthly")],
          ["interval", t("Interval")],
        ]}
        onChange={(type) => pick({ type })}
      />
      {type === "weekly" && (
        <fieldset class="choice">
          <legend>{t("Days")}</legend>
          <div class="segments days">
            {WEEK.map((day) => (
              <label key={day}>
                <input
                  type="checkbox"
                  checked={days.includes(day)}
                  onChange={() => pick({ days: toggled(days, day) })}
                />
                {weekday(day)}
              </label>
            ))}
          </div>
        </fieldset>
      )}
      {type === "monthly" && (
        <Field
          name="day_of_month"
          label={t("Day of the month")}
          hint={t("31 is any month's last day.")}
          initial={initial.day_of_month}
          required
        />
      )}
      {type === "once" && (
        <Field name="run_at" kind="datetime-local" label={t("Date and time")} initial={initial.run_at} required />
      )}
      {type === "interval" && (
        <Field
          name="every_minutes"
          label={t("Minutes between runs")}
          hint={t("15 or more.")}
          initial={initial.every_minutes}
          required
        />
      )}
      {type !== "once" && type !== "interval" && (
        <Field name="time" kind="time" label={t("Time")} initial={initial.time} required />
      )}
    </>
  );
}

function NewMail({ initial, picked: { account }, pick, mailAccounts }: WhenProps): VNode {
  const ids = [...new Set([account, ...mailAccounts])];
  return (
    <>
      <Select
        name="account"
        label={t("Mail account")}
        hint={mailAccounts.length === 0 ? t("Add one first, under Settings, Accounts.") : undefined}
        value={account}
        options={ids.map((id) => [id, id])}
        onChange={(account) => pick({ account })}
      />
      <Field
        name="mail_folder"
        label={t("Mail folder (optional)")}
        hint={t("By default the inbox.")}
        initial={initial.mail_folder}
      />
      <Field
        name="from"
        label={t("Only from (optional)")}
        hint={t("For example: {}", "bills@example.com")}
        initial={initial.from}
      />
    </>
  );
}

type WhenProps = PartProps & { mailAccounts: string[] };

/** What starts a task: a time, or something that arrives. */
export function When(props: WhenProps): VNode {
  const { initial, picked, pick, mailAccounts } = props;
  const { trigger } = picked;
  return (
    <>
      <Choice
        label={t("What starts it")}
        value={trigger}
        options={[
          ["time", t("A time")],
          ["files", t("A file")],
          ["mail", t("Mail")],
          ["page", t("A page")],
        ]}
        onChange={(trigger) => pick({ trigger, account: picked.account || (mailAccounts[0] ?? "") })}
      />
      {trigger === "time" && <Clock {...props} />}
      {trigger === "files" && (
        <>
          <Field
            name="folder"
            required
            label={t("Folder to watch")}
            hint={t("A plain name is in the workspace. What is there now does not count.")}
            initial={initial.folder}
          />
          <Field
            name="glob"
            label={t("Only names like (optional)")}
            hint={t("For example: {}", "*.pdf")}
            initial={initial.glob}
          />
        </>
      )}
      {trigger === "mail" && <NewMail {...props} />}
      {trigger === "page" && (
        <Field
          name="url"
          required
          label={t("Page to watch")}
          hint={t("It runs when the page's text has changed.")}
          initial={initial.url}
        />
      )}
    </>
  );
}
