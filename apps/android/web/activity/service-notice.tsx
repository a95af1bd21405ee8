import type { VNode } from "preact";
import { call } from "../api.ts";
import { t } from "../text/translate.ts";
import { explained } from "../text/words.ts";
import { Button, Problem } from "../ui/controls.tsx";
import { useApi } from "../ui/loading.tsx";

// A killed process changes nothing in the data folder.
export const SERVICE_MS = 5000;

/** Says so while the background service is down though something needs it. */
export function ServiceNotice(): VNode | null {
  const { data, error, reload } = useApi("service/status", {}, SERVICE_MS);
  const problem = error?.message ?? (data?.server_error && explained(data.server_error));
  if (problem) return <Problem text={problem} />;
  if (!data?.needed || data.running) return null;
  return (
    <>
      <Problem
        text={t("The background service is not running, so schedules, automatic backup and the mini server are not.")}
      />
      <Button label={t("Start the service")} onClick={() => reload(call("service/start", {}))} />
    </>
  );
}
