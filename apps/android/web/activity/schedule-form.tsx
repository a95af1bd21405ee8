import type { ScheduleRow } from "@lyra/runtime";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { t } from "../text/translate.ts";
import { toolName } from "../text/words.ts";
import { Choice } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { useApi } from "../ui/loading.tsx";
import { report } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { weekday } from "./schedule-text.ts";
import { atFolder, fieldsOf, type Picked, pickedOf, type Typed, typedOf } from "./schedule-values.ts";

const WEEK = [1, 2, 3, 4, 5, 6, 7];
/** As a form keeps what was typed until it is saved. */
const drafts = new Map<string, Picked>();

const toggled = <Item,>(list: Item[], item: Item): Item[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item].sort();

interface PartProps {
  initial: Typed;
  picked: Picked;
  pick(change: Partial<Picked>): void;
}

function When({ initial, picked: { type, days }, pick }: PartProps): VNode {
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

function Grants({ initial, picked: { tools }, pick }: PartProps): VNode {
  const { data = [] } = useApi("schedules/tools", {}, "once");
  const [held] = useState(tools);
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
      <details open={held.length > 0}>
        <summary>
          <span class="grow">{t("Tools it may use")}</span>
        </summary>
        {[...new Set([...held, ...data])].sort().map((name) => (
          <label key={name} class="line">
            <input
              type="checkbox"
              checked={tools.includes(name)}
              onChange={() => pick({ tools: toggled(tools, name) })}
            />
            <code>{toolName(name)}</code>
          </label>
        ))}
      </details>
    </>
  );
}

/** Makes a schedule, or edits `task`. */
export function ScheduleForm({ task, onClose }: { task?: ScheduleRow; onClose(): void }): VNode {
  // Held still, so that a change from elsewhere is not mistaken for one made here.
  const [before] = useState(task);
  const draft = `schedule-${before?.task_id ?? "new"}`;
  const [picked, setPicked] = useState(drafts.get(draft) ?? pickedOf(before));
  const initial = typedOf(before);

  function pick(change: Partial<Picked>): void {
    drafts.set(draft, { ...picked, ...change });
    setPicked({ ...picked, ...change });
  }

  async function submit(typed: Typed, signal: AbortSignal): Promise<void> {
    const fields = { ...fieldsOf(typed, picked, before), task_id: before?.task_id };
    const { warning } = await call("schedules/save", fields, signal).catch((error) => Promise.reject(atFolder(error)));
    if (warning) report(warning);
    drafts.delete(draft);
    onClose();
  }

  return (
    <Sheet title={t(before ? "Edit schedule" : "New schedule")} onClose={onClose}>
      <Form action={t("Save")} draft={draft} onSubmit={submit}>
        <Field name="title" kind="text" label={t("Name")} initial={initial.title} required />
        {!before?.script && (
          <Field
            name="prompt"
            kind="text"
            lines={4}
            label={t("What Lyra should do")}
            initial={initial.prompt}
            required
          />
        )}
        {picked.type !== "event" && <When initial={initial} picked={picked} pick={pick} />}
        <Field
          name="model"
          label={t("Model (optional)")}
          hint={t("By default the one in use at the time.")}
          initial={initial.model}
        />
        <Grants initial={initial} picked={picked} pick={pick} />
      </Form>
    </Sheet>
  );
}
