import type { EventOptions, Schedule, ScheduleStore } from "@lyra/local-services";
import type { Core } from "../../kernel/core.ts";
import { scriptStore } from "../scripts/index.ts";

/** Stored with the conversations and requests of runs. */
export const SOURCE = "schedule";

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
        if (!next?.enabled || next.timing.schedule_type !== "event")
          database().run("DELETE FROM event_cursors WHERE schedule = ?", id);
        if (!next) return void database().run("DELETE FROM schedules WHERE id = ?", id);
        database().run(
          "INSERT INTO schedules VALUES (?1, ?2) ON CONFLICT DO UPDATE SET schedule = ?2",
          id,
          JSON.stringify(next),
        );
      }),
  };
}

export function openCursors({ database }: Pick<Core, "database">): EventOptions["cursors"] {
  return {
    get(id) {
      const row = database().get<{ cursor: string }>("SELECT cursor FROM event_cursors WHERE schedule = ?", id);
      return row && JSON.parse(row.cursor);
    },
    set(id, cursor) {
      if (cursor === undefined) database().run("DELETE FROM event_cursors WHERE schedule = ?", id);
      else database().run("INSERT OR REPLACE INTO event_cursors VALUES (?, ?)", id, JSON.stringify(cursor));
    },
  };
}

/** Gives a saved script's code. A file that cannot be read is no script that anything was granted to. */
export function findCode(core: Pick<Core, "dataPath">): (name: string) => string | undefined {
  return (name) => {
    try {
      return scriptStore(core).find(name)?.code;
    } catch {
      return undefined;
    }
  };
}
