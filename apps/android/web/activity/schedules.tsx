import { escapeLine } from "@lyra/platform";
import type { ScheduleRow } from "@lyra/runtime";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, type Input } from "../api.ts";
import { href } from "../route.ts";
import { t, when } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { visible } from "../ui/code.tsx";
import { Badge, Button, Problem, Switch } from "../ui/controls.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { confirm, reportWords } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { approvals } from "../watch.ts";
import { ScheduleForm, type Script, ScriptCode } from "./schedule-form.tsx";
import { confirmGrants } from "./schedule-grants.tsx";
import { grantTexts, reasonText, runState, timingText } from "./schedule-text.ts";
import { ServiceNotice } from "./service-notice.tsx";

type Action = Input<"schedules/change">["action"];

function nextText({ enabled, next_run, schedule_type, problem, problem_words }: ScheduleRow): string {
  if (problem) return escapeLine(said(problem_words ?? problem));
  if (next_run) return t("Next: {}", when(next_run));
  if (!enabled) return t("Paused");
  return t(schedule_type === "event" ? "Watching" : "It will not run again.");
}

interface DetailProps {
  task: ScheduleRow;
  /** The script that it runs, as saved now. */
  saved?: Script;
  change(action: Action): Promise<void>;
  onEdit(): void;
  onClose(): void;
}

function runDetail(run: NonNullable<ScheduleRow["last_run"]>): string | undefined {
  const asked = approvals.value.find(({ request }) => request.conversation === run.conversation)?.request;
  if (run.waiting_for) return escapeLine(said(asked?.words?.summary ?? run.waiting_for));
  return run.error && visible(reasonText(run));
}

async function renewGrants({ task_id, script, allow }: ScheduleRow, { name, code }: Script): Promise<void> {
  const note = t("The script {} has changed. This goes to its present code.", name);
  if (await confirmGrants(allow, {}, note)) await call("schedules/save", { task_id, script, shown: { allow, code } });
}

function ScheduleSheet({ task, saved, change, onEdit, onClose }: DetailProps): VNode {
  const { title, prompt, script, model, allow, starting, last_run: last } = task;
  const grants = grantTexts(allow);
  async function remove(): Promise<void> {
    if (await confirm({ title: t("Delete this schedule?"), text: visible(title), action: t("Delete") }))
      await change("delete");
  }
  const footer = (
    <div class="actions">
      {starting || last?.status === "running" || last?.status === "waiting" ? (
        <Button key="stop" icon="stop" label={t("Stop this run")} onClick={() => change("stop")} />
      ) : (
        <Button key="run" look="primary" label={t("Run now")} onClick={() => change("run")} />
      )}
      <Button label={t("Edit")} onClick={onEdit} />
      <Button look="bare" icon="trash" label={t("Delete")} onClick={remove} />
    </div>
  );
  return (
    <Sheet title={escapeLine(title)} onClose={onClose} footer={footer}>
      <ul class="card">
        <Row icon="clock" title={timingText(task)} detail={nextText(task)} />
        {model && <Row icon="box" title={t("Model")} detail={escapeLine(model)} />}
        {last && (
          <Row
            icon="activity"
            title={`${t("Last run")} · ${when(last.started)}`}
            detail={runDetail(last)}
            open={last.conversation && href("chat", last.conversation)}
          >
            <Badge tone={runState(last).tone}>{runState(last).text}</Badge>
          </Row>
        )}
      </ul>
      <h3>{t(task.script_changed ? "No longer allowed" : "Without asking")}</h3>
      {task.script_changed && saved && (
        <Problem text={t("Its script has changed since you allowed this, so each run asks first.")} />
      )}
      <List>
        {grants.map((grant) => (
          <Row key={grant} icon="shield" title={grant} />
        ))}
      </List>
      {task.script_changed && saved && (
        <Button icon="shield" label={t("Allow it again")} onClick={() => renewGrants(task, saved)} />
      )}
      <small>{t("A run reads the workspace freely. Anything that is not allowed here waits for your yes.")}</small>
      <h3>{script ? t("It runs the script {}", script) : t("What Lyra should do")}</h3>
      <p class="verbatim">{visible(saved?.description ?? prompt)}</p>
      {script && <ScriptCode script={saved} />}
    </Sheet>
  );
}

function Title({ task: { title, script_changed, last_run: last } }: { task: ScheduleRow }): VNode {
  // "Stopped" beside the title would read as if the schedule were off.
  const state = last && last.status !== "finished" && last.status !== "cancelled" && runState(last);
  return (
    <>
      {escapeLine(title)} {state && <Badge tone={state.tone}>{state.text}</Badge>}{" "}
      {script_changed && <Badge tone="warn">{t("Script changed")}</Badge>}
    </>
  );
}

export function Schedules(): VNode {
  const schedules = useApi("schedules/list", {});
  const [{ open, editing }, setView] = useState<{ open?: string; editing?: boolean }>({});
  const chosen = schedules.data?.tasks.find(({ task_id }) => task_id === open);
  const scripts = schedules.data?.scripts ?? [];
  const change = (task_id: string, action: Action): Promise<void> =>
    schedules.reload(
      call("schedules/change", { task_id, action }).then(
        ({ warning_words: warning }) => warning && reportWords(warning),
      ),
    );
  return (
    <>
      <ServiceNotice />
      <Loaded from={schedules}>
        {({ tasks }) => (
          <List empty={["clock", t("Ask Lyra to do something later, or every day, and it appears here.")]}>
            {tasks.map((task) => (
              <Row
                key={task.task_id}
                open={() => setView({ open: task.task_id })}
                title={<Title task={task} />}
                detail={
                  <>
                    {timingText(task)}
                    <br />
                    {nextText(task)}
                  </>
                }
              >
                <Switch
                  label={task.title}
                  on={task.enabled}
                  onChange={(on) => change(task.task_id, on ? "enable" : "disable")}
                />
              </Row>
            ))}
          </List>
        )}
      </Loaded>
      <Button icon="add" label={t("New schedule")} onClick={() => setView({ editing: true })} />
      {editing && schedules.data && (
        <ScheduleForm {...schedules.data} task={chosen} onClose={() => setView({ open })} />
      )}
      {chosen && !editing && (
        <ScheduleSheet
          task={chosen}
          saved={scripts.find(({ name }) => name === chosen.script)}
          change={(action) => change(chosen.task_id, action)}
          onEdit={() => setView({ open, editing: true })}
          onClose={() => setView({})}
        />
      )}
    </>
  );
}
