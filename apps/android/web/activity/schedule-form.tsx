import { escapeLine } from "@lyra/platform";
import type { ScheduleRow } from "@lyra/runtime";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { Code } from "../ui/code.tsx";
import { Choice, Problem } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { Field, Form, KEEP_DRAFT, Select, usePicked } from "../ui/form.tsx";
import { reportWords } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { confirmGrants, Grants } from "./schedule-grants.tsx";
import { asProfile, atFormField, fieldsOf, type PartProps, pickedOf, type Typed, typedOf } from "./schedule-values.ts";
import { When } from "./schedule-when.tsx";

export type Script = { name: string; description: string; code: string };

export function ScriptCode({ script }: { script?: Script }): VNode {
  if (!script) return <Problem text={t("That script is no longer saved.")} />;
  return (
    <Fold kind="reasoning" summary={t("Its code")}>
      <Code text={script.code} />
    </Fold>
  );
}

function What({ initial, picked: { script }, pick, scripts }: PartProps & { scripts: Script[] }): VNode {
  const [held] = useState(script);
  const names = [...new Set([held, ...scripts.map(({ name }) => name)])].filter(Boolean);
  const chosen = scripts.find(({ name }) => name === script);
  return (
    <>
      {names.length > 0 && (
        <Choice
          label={t("What it runs")}
          value={script ? "script" : "prompt"}
          options={[
            ["prompt", t("A request to Lyra")],
            ["script", t("A saved script")],
          ]}
          onChange={(kind) => pick({ script: kind === "script" ? names[0] : "" })}
        />
      )}
      {script ? (
        <>
          <Select
            name="script"
            label={t("Which script")}
            hint={chosen && escapeLine(chosen.description)}
            value={script}
            options={names.map((name) => [name, name])}
            onChange={(script) => pick({ script })}
          />
          <ScriptCode script={chosen} />
        </>
      ) : (
        <Field name="prompt" kind="text" lines={4} label={t("What Lyra should do")} initial={initial.prompt} required />
      )}
    </>
  );
}

/** Says who gets the grants, if that is not who has them. */
function handOverNote(script: string, before?: ScheduleRow): string | undefined {
  if (!before?.allow) return undefined;
  if (script === (before.script ?? "")) {
    return before.script_changed && t("The script {} has changed. This goes to its present code.", script);
  }
  return script ? t("This now goes to the script {}.", script) : t("This now goes to the model.");
}

interface FormProps extends Omit<Output<"schedules/list">, "tasks"> {
  task?: ScheduleRow;
  onClose(): void;
}

/** Makes a schedule, or edits `task`. */
export function ScheduleForm({ onClose, ...given }: FormProps): VNode {
  // Held still, so that a change from elsewhere is not mistaken for one made here.
  const [{ task: before, scripts, accounts, profiles }] = useState(given);
  const initial = typedOf(before);
  // What was typed over other grants must not bring them back.
  const draft = `schedule ${before?.task_id} ${JSON.stringify([initial, pickedOf(before)])}`;
  const [picked, pick] = usePicked(draft, pickedOf(before));
  const idsOf = (kind: RegExp): string[] => accounts.filter(({ scheme = "" }) => kind.test(scheme)).map(({ id }) => id);
  const part = { initial, picked, pick, mailAccounts: idsOf(/^imap/) };

  async function submit(typed: Typed, signal: AbortSignal): Promise<unknown> {
    const fields = fieldsOf({ ...typed, model: asProfile(typed.model, profiles) }, picked, before);
    const regrants = fields.allow || picked.script !== (before?.script ?? "");
    const note = handOverNote(picked.script, before);
    if (regrants && !(await confirmGrants(fields.allow ?? before?.allow, before?.allow, note))) return KEEP_DRAFT;
    const shown = { allow: before?.allow, code: scripts.find(({ name }) => name === picked.script)?.code };
    const saving = call("schedules/save", { ...fields, task_id: before?.task_id, ...(regrants && { shown }) }, signal);
    const { warning_words: warning } = await saving.catch((error) => Promise.reject(atFormField(error, picked)));
    if (warning) await reportWords(warning);
    return onClose();
  }

  return (
    <Sheet title={t(before ? "Edit schedule" : "New schedule")} onClose={onClose}>
      <Form action={t("Save")} draft={draft} onSubmit={submit}>
        <Field name="title" kind="text" label={t("Name")} initial={initial.title} required />
        <What {...part} scripts={scripts} />
        <When {...part} />
        <Field
          name="model"
          label={t("Model (optional)")}
          hint={t(picked.script ? "Used only if the script asks a model." : "By default the one in use at the time.")}
          initial={initial.model}
          list="profiles"
        />
        <datalist id="profiles">
          {profiles.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Grants {...part} fileAccounts={idsOf(/^(dav|ftp|sftp|ssh)/)} />
      </Form>
    </Sheet>
  );
}
