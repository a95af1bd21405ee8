import type { JobInfo } from "@lyra/runtime";
import { clip, escapeLine } from "@lyra/tool-schemas/internal";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { href } from "../route.ts";
import { STATUSES } from "../text/names.ts";
import { named, t, when } from "../text/translate.ts";
import { Code, visible } from "../ui/code.tsx";
import { Badge, Button, Switch } from "../ui/controls.tsx";
import { List, Parts, Row, Screen } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { Audit } from "./audit.tsx";

const REFRESH_MS = 2000;
const REPEATS = { once: "Once", daily: "Daily", weekly: "Weekly", monthly: "Monthly", interval: "Interval" } as const;

const isLive = ({ status }: JobInfo): boolean => status === "running" || status === "orphaned";

function JobSheet({ job, onClose }: { job: JobInfo; onClose(): void }): VNode {
  const { job_id, command } = job;
  const output = useApi("jobs/output", { job_id }, isLive(job) ? REFRESH_MS : undefined);
  async function stop(): Promise<void> {
    if (await confirm({ title: t("Stop this job?"), text: visible(command), action: t("Stop") }))
      await call("jobs/stop", { job_id });
  }
  return (
    <Sheet
      title={named(STATUSES, job.status)}
      onClose={onClose}
      footer={isLive(job) && <Button icon="stop" label={t("Stop")} onClick={stop} />}
    >
      <Code text={command} />
      <Loaded from={output}>
        {({ output, start_line }) => (
          <>
            {start_line > 1 && <small>{t("The end of {}", job.output_file)}</small>}
            {output ? <Code text={output} /> : <small>{t("No output")}</small>}
          </>
        )}
      </Loaded>
    </Sheet>
  );
}

function Jobs(): VNode {
  const jobs = useApi("jobs/list", {}, REFRESH_MS);
  const [open, setOpen] = useState<string>();
  const chosen = jobs.data?.find(({ job_id }) => job_id === open);
  return (
    <>
      <Loaded from={jobs}>
        {(all) => (
          <List empty={["terminal", t("Commands that go on in the background appear here.")]}>
            {all.map((job) => (
              <Row
                key={job.job_id}
                open={() => setOpen(job.job_id)}
                title={<code>{escapeLine(clip(job.command, 120))}</code>}
                detail={when(job.started)}
              >
                <Badge tone={isLive(job) ? "good" : job.exit_code ? "warn" : undefined}>
                  {job.status === "exited" ? t("exit {}", job.exit_code) : named(STATUSES, job.status)}
                </Badge>
              </Row>
            ))}
          </List>
        )}
      </Loaded>
      {chosen && <JobSheet job={chosen} onClose={() => setOpen(undefined)} />}
    </>
  );
}

function Schedules(): VNode {
  const schedules = useApi("schedules/list", {});
  const [open, setOpen] = useState<string>();
  const chosen = schedules.data?.tasks.find(({ task_id }) => task_id === open);
  const change = (task_id: string, action: "enable" | "disable" | "delete"): Promise<void> =>
    schedules.reload(call("schedules/change", { task_id, action }));
  const last = chosen?.last_run;
  return (
    <>
      <Loaded from={schedules}>
        {({ tasks }) => (
          <List empty={["clock", t("Ask Lyra to do something later, or every day, and it appears here.")]}>
            {tasks.map(({ task_id, title, schedule_type, next_run, enabled }) => (
              <Row
                key={task_id}
                open={() => setOpen(task_id)}
                title={escapeLine(title)}
                detail={[t(REPEATS[schedule_type]), next_run && t("Next: {}", when(next_run))]
                  .filter(Boolean)
                  .join(" · ")}
              >
                <Switch label={title} on={enabled} onChange={(on) => change(task_id, on ? "enable" : "disable")} />
              </Row>
            ))}
          </List>
        )}
      </Loaded>
      {chosen && (
        <Sheet title={escapeLine(chosen.title)} onClose={() => setOpen(undefined)}>
          <p class="verbatim">{visible(chosen.prompt)}</p>
          {last && (
            <List>
              {[
                <Row
                  key="last"
                  title={t("Last run")}
                  detail={`${when(last.started)} · ${named(STATUSES, last.status)}`}
                  open={last.conversation && href("chat", last.conversation)}
                />,
              ]}
            </List>
          )}
          <Button
            icon="trash"
            label={t("Delete")}
            onClick={async () =>
              (await confirm({ title: t("Delete this schedule?"), text: chosen.title, action: t("Delete") })) &&
              change(chosen.task_id, "delete")
            }
          />
        </Sheet>
      )}
    </>
  );
}

export function Activity({ path }: { path: string[] }): VNode {
  const parts: [string, string][] = [
    [href("activity"), t("Audit log")],
    [href("activity", "jobs"), t("Jobs")],
    [href("activity", "schedules"), t("Schedules")],
  ];
  return (
    <Screen
      title={t("Activity")}
      dock={<Parts label={t("Activity")} current={href("activity", ...path)} parts={parts} />}
    >
      {path[0] === "jobs" ? <Jobs /> : path[0] === "schedules" ? <Schedules /> : <Audit />}
    </Screen>
  );
}
