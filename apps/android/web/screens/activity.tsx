import type { VNode } from "preact";
import { AutomaticBackup } from "../activity/automatic-backup.tsx";
import { Jobs } from "../activity/jobs.tsx";
import { MiniServer } from "../activity/mini-server.tsx";
import { Schedules } from "../activity/schedules.tsx";
import { Audit } from "../audit/audit.tsx";
import { href } from "../route.ts";
import { t } from "../text/translate.ts";
import { Parts, Screen } from "../ui/layout.tsx";

export function Activity({ path }: { path: string[] }): VNode {
  const parts: [string, string][] = [
    [href("activity"), t("Audit log")],
    [href("activity", "jobs"), t("Jobs")],
    [href("activity", "schedules"), t("Schedules")],
    [href("activity", "server"), t("Server")],
    [href("activity", "backup"), t("Backup")],
  ];
  return (
    <Screen
      title={t("Activity")}
      dock={<Parts label={t("Activity")} current={href("activity", ...path)} parts={parts} />}
    >
      {path[0] === "jobs" ? (
        <Jobs />
      ) : path[0] === "schedules" ? (
        <Schedules />
      ) : path[0] === "server" ? (
        <MiniServer />
      ) : path[0] === "backup" ? (
        <AutomaticBackup />
      ) : (
        <Audit />
      )}
    </Screen>
  );
}
