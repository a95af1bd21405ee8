import { escapeLine } from "@lyra/platform";
import type { ScheduleRow } from "@lyra/runtime";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, type Input } from "../api.ts";
import { href } from "../route.ts";
import { t, when } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { visible } from "../ui/code.tsx";
import { Badge, Button, Switch } from "../ui/controls.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { confirm, report } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { ScheduleForm } from "./schedule-form.tsx";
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
  change(action: Action): Promise<void>;
  onEdit(): void;
  onClose(): void;
}

function ScheduleSheet({ task, change, onEdit, onClose }: DetailProps): VNode {
  const { title, prompt, script, model, allow, starting, last_run: last } = task;
  const grants = task.script_changed ? [] : grantTexts(allow);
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
            detail={last.error && visible(reasonText(last))}
            open={last.conversation && href("chat", last.conversation)}
          >
            <Badge tone={runState(last).tone}>{runState(last).text}</Badge>
          </Row>
        )}
      </ul>
      <h3>{t("Without asking")}</h3>
      <List>
        {grants.map((grant) => (
          <Row key={grant} icon="shield" title={grant} />
        ))}
      </List>
      <small>{t("A run reads the workspace freely. Anything that is not allowed here waits for your yes.")}</small>
      <h3>{t("What Lyra should do")}</h3>
      <p class="verbatim">{visible(script ? `/${script}` : prompt)}</p>
    </Sheet>
  );
}

function Title({ task: { title, last_run: last } }: { task: ScheduleRow }): VNode {
  // "Stopped" beside the title would read as if the schedule were off.
  const state = last && last.status !== "finished" && last.status !== "cancelled" && runState(last);
  return (
    <>
      {escapeLine(title)} {state && <Badge tone={state.tone}>{state.text}</Badge>}
    </>
  );
}

export function Schedules(): VNode {
  const schedules = useApi("schedules/list", {});
  const [{ open, editing }, setView] = useState<{ open?: string; editing?: boolean }>({});
  const chosen = schedules.data?.tasks.find(({ task_id }) => task_id === open);
  const change = (task_id: string, action: Action): Promise<void> =>
    schedules.reload(call("schedules/change", { task_id, action }).then(({ warning }) => warning && report(warning)));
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
      {editing && <ScheduleForm task={chosen} onClose={() => setView({ open })} />}
      {chosen && !editing && (
        <ScheduleSheet
          task={chosen}
          change={(action) => change(chosen.task_id, action)}
          onEdit={() => setView({ open, editing: true })}
          onClose={() => setView({})}
        />
      )}
    </>
  );
}
