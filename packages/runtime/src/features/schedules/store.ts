import type { Schedule, ScheduleStore } from "@lyra/local-services";
import type { Core } from "../../kernel/core.ts";

type Row = { schedule: string };

export function openSchedules({ database }: Core): ScheduleStore {
  const parse = ({ schedule }: Row): Schedule => JSON.parse(schedule);
  return {
    list: () => database().all<Row>("SELECT schedule FROM schedules ORDER BY rowid").map(parse),
    change: (id, change) =>
      database().transaction(() => {
        const row = database().get<Row>("SELECT schedule FROM schedules WHERE id = ?", id);
        const next = change(row && parse(row));
        if (!next) return void database().run("DELETE FROM schedules WHERE id = ?", id);
        database().run(
          "INSERT INTO schedules VALUES (?1, ?2) ON CONFLICT DO UPDATE SET schedule = ?2",
          id,
          JSON.stringify(next),
        );
      }),
  };
}
