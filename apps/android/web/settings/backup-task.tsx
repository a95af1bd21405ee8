import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, call, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { explained } from "../text/words.ts";
import { visible } from "../ui/code.tsx";
import { Button, Problem } from "../ui/controls.tsx";
import { useApi } from "../ui/loading.tsx";
import { approvals } from "../watch.ts";

type Tasks = Output<"backup/tasks">;

const POLL_MS = 1000;

const reveal = (element: Element | null): void => element?.scrollIntoView({ block: "nearest" });

interface TaskProps<Task extends keyof Tasks> {
  task: Task;
  /** The form that starts it, which passes its work through `watch`. */
  form(watch: (work: () => Promise<unknown>) => Promise<void>): VNode;
  result(result: NonNullable<Tasks[Task]["result"]>): ComponentChildren;
}

function Running({ task }: { task: keyof Tasks }): VNode {
  const waits = approvals.value.some(({ request }) => request.tool === `backup_${task}`);
  const doing = t(task === "export" ? "Backing up…" : "Working on the restore…");
  return (
    <>
      {!waits && <progress aria-label={t("Progress")} />}
      <p>{waits ? t("It waits for your yes.") : `${doing} ${t("This goes on if you leave.")}`}</p>
      <Button label={t("Stop")} onClick={() => call("backup/stop", { task })} />
    </>
  );
}

/** What an ending that the owner chose has left. A restore that has begun to store ends with a result. */
function chosenEnding(task: keyof Tasks, code?: string): string | undefined {
  if (code === "rejected") return t("You said no, so nothing was changed.");
  return code === "cancelled" && task === "import" ? t("It was stopped, and nothing was restored.") : undefined;
}

/** A backup or a restore, which the server carries on: its form, that it is under way, and how it ended. */
export function BackupTask<Task extends keyof Tasks>({ task, form, result }: TaskProps<Task>): VNode {
  const tasks = useApi("backup/tasks", {}, POLL_MS);
  // Then the form shows a failure, at its field.
  const [startedHere, setStartedHere] = useState(false);
  const { running, result: outcome, failure } = tasks.data?.[task] ?? {};
  const hasEnded = !!(outcome ?? failure);
  useEffect(() => (hasEnded ? () => void call("backup/dismiss", { task }).catch(() => {}) : undefined), [hasEnded]);

  async function watch(work: () => Promise<unknown>): Promise<void> {
    setStartedHere(true);
    await tasks.reload(call("backup/dismiss", { task }));
    await tasks.reload(work()).catch((error: ApiError) => {
      const ending = chosenEnding(task, error.code);
      throw ending ? new ApiError(ending) : error;
    });
  }

  const problem =
    failure && (chosenEnding(task, failure.code) ?? visible(explained(failure.message, failure.code, failure.words)));
  return (
    <>
      {(startedHere || !running) && form(watch)}
      <div role="status">
        {running && (
          <div ref={reveal} class="stack">
            <Running task={task} />
          </div>
        )}
        {outcome && (
          <div ref={reveal} class="stack">
            {result(outcome)}
          </div>
        )}
        {problem && !startedHere && (
          <div ref={reveal}>
            <Problem text={problem} />
          </div>
        )}
      </div>
    </>
  );
}
