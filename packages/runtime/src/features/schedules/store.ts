import type { Schedule, ScheduleStore } from "@lyra/local-services";
import type { Core } from "../../kernel/core.ts";

type Row = { schedule: string };

export function openSchedules({ database }: Pick<Core, "database">): ScheduleStore {
  const parse = ({ schedule }: Row): Schedule => JSON.parse(schedule);
  return {
    list: () => database().all<Row>("SELECT schedule FROM schedules ORDER BY rowid").map(parse),
    change: (id, change) =>
      database().transaction(() => {
        const row = database().get<Row>("SELECT schedule FROM schedules WHERE id = ?", id);
        const stored = row && parse(row);
        const next = change(stored);
        // In the same step, so that no yes can reach a run that was stopped, even while the service is down.
        if (stored?.lastRun?.status === "running" && next?.lastRun?.status !== "running")
          database().run("DELETE FROM approvals WHERE conversation = ?", stored.lastRun.conversation ?? "");
        if (!next) return void database().run("DELETE FROM schedules WHERE id = ?", id);
        database().run(
          "INSERT INTO schedules VALUES (?1, ?2) ON CONFLICT DO UPDATE SET schedule = ?2",
          id,
          JSON.stringify(next),
        );
      }),
  };
}
