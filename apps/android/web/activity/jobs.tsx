import { clip, escapeLine } from "@lyra/platform";
import type { JobInfo } from "@lyra/runtime";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../api.ts";
import { t, when } from "../text/translate.ts";
import { save } from "../transfer.ts";
import { Code, visible } from "../ui/code.tsx";
import { Badge, Button, Problem } from "../ui/controls.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Loaded, useApi, Waiting } from "../ui/loading.tsx";
import { confirm, say } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";

const REFRESH_MS = 2000;
const NEAR_END_PX = 40;

const isLive = ({ status }: JobInfo): boolean => status === "running" || status === "orphaned";

/** Only a job that ended by itself with code 0 is done. */
function stateOf({ status, exit_code, stopped }: JobInfo): { text: string; tone?: "good" | "warn" | "bad" } {
  if (status === "running") return { text: t("Running"), tone: "good" };
  if (status === "orphaned") return { text: t("Left running"), tone: "warn" };
  if (stopped) return { text: t("Stopped"), tone: "warn" };
  if (exit_code === undefined) return { text: t("Outcome unknown"), tone: "warn" };
  return exit_code === 0 ? { text: t("Done") } : { text: t("Failed (exit {})", exit_code), tone: "bad" };
}

/** A log opens at its end and follows it, until the reader scrolls away or turns back a page. */
function JobSheet({ job, onClose }: { job: JobInfo; onClose(): void }): VNode {
  const { job_id, command } = job;
  const [wanted, setWanted] = useState<number>();
  const { data, error } = useApi("jobs/log", { job_id, page: wanted }, isLive(job) ? REFRESH_MS : undefined);
  const { page = 1, pages = 1, text } = data ?? {};
  const box = useRef<HTMLElement>(null);
  const landing = useRef<"start" | "end" | undefined>("end");
  useLayoutEffect(() => {
    if (landing.current) box.current?.scrollTo(0, landing.current === "end" ? box.current.scrollHeight : 0);
  }, [text, page]);

  function turn(to: number | undefined, at: "start" | "end"): void {
    landing.current = at;
    setWanted(to);
    if ((to ?? pages) === page) box.current?.scrollTo(0, at === "end" ? box.current.scrollHeight : 0);
  }

  function scrolled({ scrollHeight, scrollTop, clientHeight }: HTMLElement): void {
    const atEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    landing.current = atEnd ? "end" : undefined;
    if (page === pages) setWanted(atEnd ? undefined : page);
  }

  async function stop(): Promise<void> {
    if (!(await confirm({ title: t("Stop this job?"), text: visible(command), action: t("Stop") }))) return;
    if ((await call("jobs/stop", { job_id })).startsWith("Told")) say(t("It may still be running."));
  }

  const footer = (
    <>
      {pages > 1 && (
        <div class="pager">
          <Button look="quiet" label={t("First")} onClick={() => turn(1, "start")} />
          <Button
            look="bare"
            icon="back"
            label={t("Earlier")}
            disabled={page === 1}
            onClick={() => turn(page - 1, "end")}
          />
          <small>{`${page} / ${pages}`}</small>
          <Button
            look="bare"
            icon="next"
            label={t("Later")}
            disabled={page === pages}
            onClick={() => turn(page + 1, "start")}
          />
          <Button look="quiet" label={t("Last")} onClick={() => turn(undefined, "end")} />
        </div>
      )}
      <div class="actions">
        {text && (
          <Button label={t("Download log")} onClick={async () => save(await call("jobs/download", { job_id }))} />
        )}
        {isLive(job) && <Button icon="stop" label={t("Stop")} onClick={stop} />}
      </div>
    </>
  );
  return (
    <Sheet title={stateOf(job).text} onClose={onClose} footer={(text || isLive(job)) && footer}>
      <Code text={command} />
      {error && <Problem text={error.message} />}
      {!data && !error && <Waiting />}
      {text === "" && <small>{t("No output")}</small>}
      {text && (
        <section
          ref={box}
          class="code job-log"
          aria-label={t("Log")}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
          tabIndex={0}
          onScroll={(event) => scrolled(event.currentTarget)}
        >
          <pre>{visible(text)}</pre>
        </section>
      )}
    </Sheet>
  );
}

export function Jobs(): VNode {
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
                <Badge tone={stateOf(job).tone}>{stateOf(job).text}</Badge>
              </Row>
            ))}
          </List>
        )}
      </Loaded>
      {chosen && <JobSheet job={chosen} onClose={() => setOpen(undefined)} />}
    </>
  );
}
